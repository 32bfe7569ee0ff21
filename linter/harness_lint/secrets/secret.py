"""What the detector finds."""

from typing import NamedTuple

from harness_lint.syntax.text import Span


class Secret(NamedTuple):
    """The position and kind of a credential. It never holds the credential itself."""

    span: Span
    kind: str
    """Such as "GitHub token" or "password"."""
    shown: int = 0
    """The length of the provider's prefix, which is all that any output may show."""
    label: str = ""
    """The key, flag or variable whose value the credential is."""
