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
        return WORST_FIRST.index(self) <= WORST_FIRST.index(threshold)


WORST_FIRST = tuple(Severity)
