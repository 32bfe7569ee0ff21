"""What a run found. A result holds no secret, so a report may print any part of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from harness_lint.engine.rule import Rule, Safety
from harness_lint.project.round_trip import RoundTripState
from harness_lint.project.severity import Severity
from harness_lint.syntax.text import Position

_NO_FINDINGS = dict.fromkeys(Severity, 0)


class Excerpt(NamedTuple):
    """A finding's first line, masked, in three parts."""

    before: str
    marked: str
    after: str


class Finding(NamedTuple):
    code: str
    severity: Severity
    path: str
    start: Position
    end: Position
    """The position just past the last character."""
    message: str
    help: str
    harnesses: tuple[str, ...]
    fingerprint: str
    excerpt: Excerpt | None
    fix: Safety | None = None
    primitive: int | None = None
    """The index of the primitive that holds the finding, among those of its file."""
    other_paths: tuple[str, ...] = ()
    diff: tuple[str, ...] = ()
    repeats: tuple["Finding", ...] = ()
    """The findings with the same cause that this one stands for."""

    @property
    def last_line(self) -> int:
        return max(self.end.line - (self.end.column == 1), self.start.line)


class CheckedFile(NamedTuple):
    path: str
    harnesses: tuple[str, ...]
    round_trip: RoundTripState | None
    """None for a file that has no manifests, such as a script, an imported file or a link."""
    primitives: int = 0
    findings: Sequence[Finding] = ()
    originals: Callable[[], Sequence[tuple[str, ...]]] = tuple
    """Returns each primitive's masked text. Text was left out between its pieces."""
    is_link: bool = False


class HiddenCounts(NamedTuple):
    """The findings and the files that a result leaves out."""

    suppressed: int = 0
    baselined: int = 0
    stale: int = 0
    """The number of baseline entries that match no finding."""
    excluded: int = 0
    """The number of files that the config's `exclude` leaves out."""
    earlier: int = 0
    """The number of findings that `--staged-changes` leaves out, since the last commit had them too."""


@dataclass(eq=False, repr=False)
class Result:
    """The files, findings and counts of a run, from which every report is made."""

    files: list[CheckedFile] = field(default_factory=list)
    rules: Sequence[Rule] = ()
    harnesses: set[str] = field(default_factory=set)
    """The ids of the harnesses in use, and of those that a checked plugin is for."""
    hidden: HiddenCounts = field(default_factory=HiddenCounts)
    crashes: list[str] = field(default_factory=list)
    fails: bool = False
    """Whether a finding reaches `fail-on`."""
    fails_on_info: bool = False
    is_partial: bool = False
    """Whether only named paths were reported."""

    @property
    def findings(self) -> list[Finding]:
        return [finding for file in self.files for finding in file.findings]

    def visible_findings(self, *, verbose: bool) -> list[Finding]:
        """Return the findings to show to people. One that can fail the run is never hidden."""
        shows_info = verbose or self.fails_on_info
        return [each for each in self.findings if shows_info or each.severity is not Severity.INFO]

    @classmethod
    def joined(cls, parts: Sequence["Result"]) -> "Result":
        return cls(
            files=[file for part in parts for file in part.files],
            rules=list({rule.code: rule for part in parts for rule in part.rules}.values()),
            harnesses={harness for part in parts for harness in part.harnesses},
            hidden=HiddenCounts(*map(sum, zip(*(part.hidden for part in parts), strict=True))),
            crashes=[crash for part in parts for crash in part.crashes],
            fails=any(part.fails for part in parts),
            fails_on_info=any(part.fails_on_info for part in parts),
            is_partial=any(part.is_partial for part in parts),
        )


def counts_of(findings: Iterable[Finding]) -> dict[Severity, int]:
    """How many there are of each severity, the worst first."""
    counts = _NO_FINDINGS.copy()
    for finding in findings:
        counts[finding.severity] += 1
    return counts


def worst_of(findings: Iterable[Finding]) -> Severity | None:
    return next((severity for severity, count in counts_of(findings).items() if count), None)
