"""What a run found. A result holds no secret, so a report may print any part of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from harness_lint.engine.round_trip import State
from harness_lint.engine.severity import Severity
from harness_lint.syntax.text import Position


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
    """Just past the last character."""
    message: str
    help: str
    harnesses: tuple[str, ...]
    fingerprint: str
    excerpt: Excerpt | None
    fixable: bool = False


class CheckedFile(NamedTuple):
    path: str
    harnesses: tuple[str, ...]
    round_trip: State


@dataclass
class Result:
    files: list[CheckedFile] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    harnesses: set[str] = field(default_factory=set)
    """Those in use."""
    scripts: int = 0
    """The files that were only searched for secrets."""
    crashes: list[str] = field(default_factory=list)
    fails: bool = False
    """Whether a finding reaches `fail-on`."""
    is_partial: bool = False
    """Whether only named paths were reported."""

    def count(self, severity: Severity) -> int:
        return sum(finding.severity is severity for finding in self.findings)

    @classmethod
    def joined(cls, parts: Sequence["Result"]) -> "Result":
        return cls(
            files=[file for part in parts for file in part.files],
            findings=[finding for part in parts for finding in part.findings],
            harnesses={harness for part in parts for harness in part.harnesses},
            scripts=sum(part.scripts for part in parts),
            crashes=[crash for part in parts for crash in part.crashes],
            fails=any(part.fails for part in parts),
            is_partial=any(part.is_partial for part in parts),
        )
