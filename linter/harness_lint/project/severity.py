"""How much a finding matters."""

from enum import Enum


class Severity(str, Enum):
    ERROR = "error"
    """It does not work."""
    WARNING = "warning"
    """It very likely does not do what was meant."""
    INFO = "info"
    """It is worth knowing."""

    def reaches(self, threshold: "Severity") -> bool:
        order = list(Severity)
        return order.index(self) <= order.index(threshold)
