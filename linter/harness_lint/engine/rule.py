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
    """The codes of all the rules, whether or not they run."""
    project: Project


class Safety(str, Enum):
    SAFE = "safe"
    """The fix does not change what the harness does."""
    UNSAFE = "unsafe"
    """The fix changes what the harness does, to what the author must have meant."""


class Fix(NamedTuple):
    change: Change
    note: str = ""
    """What the user must still do after the fix."""


class Problem(NamedTuple):
    """What a rule yields. Problems at one span are one finding, however many harnesses meet them."""

    at: Span
    message: str
    """What goes wrong for the user."""
    help: str
    """What to type."""
    harness: Harness | None = None
    """The harness that is affected, or None for every harness that loads the file."""
    severity: Severity | None = None
    """None for the rule's default severity."""
    identity: str | None = None
    """Text that identifies the problem in a baseline when lines move. By default, the text at the span."""
    fix: Fix | None = None
    other_paths: tuple[str, ...] = ()
    """The other files that are involved in the problem."""
    diff: tuple[str, ...] = ()
    """A few lines, masked, that start with `-`, `+` or a space."""
    cause: str | None = None
    """With `merges_from`, text that is equal for problems with one cause. By default, the message."""


Check: TypeAlias = Callable[[File, Context], Iterable[Problem]]
MorePaths: TypeAlias = Callable[[Project], Iterable[str]]


class Rule(NamedTuple):
    code: str
    severity: Severity
    check: Check
    fixes: Safety | None = None
    """The safety of the rule's fixes. If this is None, no fix of the rule is applied."""
    runs_last: bool = False
    """Whether the rule needs to know which suppression comments the other rules used."""
    blames_other_files: bool = False
    """Whether the cause lies in another file, such as a missing script.

    Such a finding does not block a conversion.
    """
    also_checks: MorePaths | None = None
    """Lists more paths to run the rule on, such as files that no harness loads."""
    package: str | None = None
    """The package that the rule came from, or None for a built-in rule."""
    merges_from: int | None = None
    """The number of findings with one cause from which they are reported as one, even across files."""
    is_about_the_project: bool = False
    """Whether the paths of `also_checks` stand for their whole projects.

    Such a path is checked even if its file is missing, and whenever the run names anything in its project.
    """
    security_severity: float | None = None
    """For a rule about security, the score from 0.1 to 10 by which code scanning ranks its findings."""
    is_about_sharing: bool = False
    """Whether the fault harms only other people, so that the rule skips one person's own files."""
    rests_on_vendor_facts: bool = False
    """Whether a problem is one only because of how its harness behaves.

    Where those facts are second-hand, it is a warning at most, and has no fix.
    """

    def problems_in(self, file: File, context: Context) -> list[Problem]:
        problems = list(self.check(file, context))
        return (
            list(map(self._as_far_as_known, problems))
            if problems and self.rests_on_vendor_facts
            else problems
        )

    def _as_far_as_known(self, problem: Problem) -> Problem:
        if not (problem.harness and problem.harness.facts_are_second_hand):
            return problem
        severity = problem.severity or self.severity
        return problem._replace(
            severity=Severity.WARNING if severity is Severity.ERROR else severity, fix=None
        )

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
    merges_from: int | None = None,
    is_about_the_project: bool = False,
    security_severity: float | None = None,
    is_about_sharing: bool = False,
    rests_on_vendor_facts: bool = False,
) -> Callable[[Check], Rule]:
    return lambda check: Rule(
        code,
        severity,
        check,
        fixes,
        runs_last,
        blames_other_files,
        also_checks,
        merges_from=merges_from,
        is_about_the_project=is_about_the_project,
        security_severity=security_severity,
        is_about_sharing=is_about_sharing,
        rests_on_vendor_facts=rests_on_vendor_facts,
    )


def quoted(text: str) -> str:
    """Put a user's text in quotes for a message, with secrets masked and a long text cut short."""
    masked = mask(text)
    return f'"{masked}"' if len(masked) <= _LONGEST_QUOTE else f'"{masked[:_LONGEST_QUOTE]}..."'
