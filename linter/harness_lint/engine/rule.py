"""The interface between the engine and a rule."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from harness_lint.engine.config import Config
from harness_lint.engine.severity import Severity
from harness_lint.engine.subject import File, Load
from harness_lint.harnesses.harness import Harness
from harness_lint.secrets.masking import mask
from harness_lint.syntax.text import Span

__all__ = ["Context", "File", "Load", "Problem", "Rule", "Severity", "quoted", "rule"]

_LONGEST_QUOTE = 120


class Context(NamedTuple):
    """What a rule may know beyond its file."""

    config: Config


class Problem(NamedTuple):
    """What a rule yields. Problems at one span are one finding, however many harnesses meet them."""

    at: Span
    message: str
    """What goes wrong for the user."""
    help: str
    """What to type."""
    harness: Harness | None = None
    """None if it concerns every harness that loads the file."""
    severity: Severity | None = None
    """None for the rule's own."""
    identity: str | None = None
    """What tells it from the rule's other problems as lines move. None for the text at the span."""


Check: TypeAlias = Callable[[File, Context], Iterable[Problem]]


class Rule(NamedTuple):
    code: str
    severity: Severity
    check: Check


def rule(code: str, severity: Severity) -> Callable[[Check], Rule]:
    return lambda check: Rule(code, severity, check)


def quoted(text: str) -> str:
    """A user's text, masked and cut to stand in a message."""
    masked = mask(text)
    return f'"{masked}"' if len(masked) <= _LONGEST_QUOTE else f'"{masked[:_LONGEST_QUOTE]}..."'
