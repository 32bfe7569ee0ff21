"""How much a finding matters."""

from enum import Enum


class Severity(str, Enum):
    ERROR = "error"
    """The set-up does not work."""
    WARNING = "warning"
    """The set-up very likely does not do what was meant."""
    INFO = "info"
    """Worth knowing, but may be intended."""

    def reaches(self, threshold: "Severity") -> bool:
        order = list(Severity)
        return order.index(self) <= order.index(threshold)
