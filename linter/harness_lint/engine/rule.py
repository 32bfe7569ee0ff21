"""The interface between the engine and a rule, ours or another package's. See docs/own-rules.md."""

from collections.abc import Callable, Collection, Iterable
from enum import Enum
from typing import NamedTuple, TypeAlias

from harness_lint.discovery.scripts import Script
from harness_lint.engine.explanation import Explanation
from harness_lint.formats.handlers import Hook
from harness_lint.formats.servers import Server
from harness_lint.harnesses.harness import Harness
from harness_lint.project.config import Config
from harness_lint.project.file import File
from harness_lint.project.load import Load
from harness_lint.project.project import Project
from harness_lint.project.severity import Severity
from harness_lint.secrets.masking import mask
from harness_lint.syntax.changes import Change, ValueChange
from harness_lint.syntax.markdown import Link
from harness_lint.syntax.text import START_OF_FILE, Span

__all__ = [
    "START_OF_FILE",
    "Context",
    "File",
    "Fix",
    "Hook",
    "Link",
    "Load",
    "Problem",
    "Project",
    "Rule",
    "Safety",
    "Script",
    "Server",
    "Severity",
    "Span",
    "ValueChange",
    "quoted",
    "rule",
]

_LONGEST_QUOTE = 120


class Context(NamedTuple):
    """What a rule may know beyond its file."""

    config: Config
    root: str
    """Where the repository is on this machine, with forward slashes."""
    codes: Collection[str]
    """Those of every rule, whether or not it runs."""
    project: Project


class Safety(str, Enum):
    SAFE = "safe"
    """The harness does what it did."""
    UNSAFE = "unsafe"
    """The harness does what the author surely meant."""


class Fix(NamedTuple):
    change: Change
    note: str = ""
    """What the user must still do."""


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
    fix: Fix | None = None
    other_paths: tuple[str, ...] = ()
    """The other files that a problem between files is about."""
    diff: tuple[str, ...] = ()
    """A few lines, masked, that start with `-`, `+` or a space."""


Check: TypeAlias = Callable[[File, Context], Iterable[Problem]]
MorePaths: TypeAlias = Callable[[Project], Iterable[str]]


class Rule(NamedTuple):
    code: str
    severity: Severity
    check: Check
    fixes: Safety | None = None
    """The safety of its fixes. Without it none is applied."""
    runs_last: bool = False
    """Whether it reads what the other rules left of the file's suppressions."""
    blames_other_files: bool = False
    """Whether its faults lie in files that this one names, so that a conversion brings no new one."""
    also_checks: MorePaths | None = None
    """Lists more paths to run the rule on, such as files that no harness loads."""
    package: str | None = None
    """The one that brought it, if it is none of ours."""

    @property
    def explanation(self) -> Explanation:
        return Explanation.of(self.check.__doc__ or self.code)


def rule(
    code: str,
    severity: Severity,
    *,
    fixes: Safety | None = None,
    runs_last: bool = False,
    blames_other_files: bool = False,
    also_checks: MorePaths | None = None,
) -> Callable[[Check], Rule]:
    return lambda check: Rule(code, severity, check, fixes, runs_last, blames_other_files, also_checks)


def quoted(text: str) -> str:
    """A user's text, masked and cut to stand in a message."""
    masked = mask(text)
    return f'"{masked}"' if len(masked) <= _LONGEST_QUOTE else f'"{masked[:_LONGEST_QUOTE]}..."'
