"""Turn a file's problems into findings: lines and columns, a masked excerpt, a fingerprint."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from harness_lint.engine.excerpts import Excerpts
from harness_lint.engine.result import Excerpt, Finding
from harness_lint.engine.rule import Fix, Problem, Rule
from harness_lint.harnesses import HARNESSES
from harness_lint.project.file import File
from harness_lint.project.severity import WORST_FIRST, Severity
from harness_lint.secrets.masking import MaskedText, mask_found
from harness_lint.syntax.text import START_OF_FILE, Span

_CONTEXT = 60
_LONGEST_MARK = 120


class ProblemGroup(NamedTuple):
    """One rule's problems at one span, such as one for each harness. The most severe is first."""

    rule: Rule
    problems: Sequence[Problem]

    @property
    def at(self) -> Span:
        return self.problems[0].at

    @property
    def fix(self) -> Fix | None:
        """The fix, unless two harnesses that load the file need different ones."""
        fixes = [problem.fix for problem in self.problems if problem.fix]
        return fixes[0] if self.rule.fixes and fixes and all(fix == fixes[0] for fix in fixes) else None


class LocatedFinding(NamedTuple):
    """A finding, with the details that the baseline and the fixes need but no report shows."""

    finding: Finding
    at: Span
    identity: str
    fix: Fix | None
    cause: str


def group_problems(rule: Rule, problems: Iterable[Problem]) -> list[ProblemGroup]:
    grouped: dict[tuple[Span, str], list[Problem]] = {}
    for problem in sorted(problems, key=lambda each: WORST_FIRST.index(each.severity or rule.severity)):
        grouped.setdefault((problem.at, problem.identity or ""), []).append(problem)
    return [ProblemGroup(rule, grouped[key]) for key in sorted(grouped)]


def in_harness_order(ids: Iterable[str]) -> tuple[str, ...]:
    wanted = set(ids)
    return tuple(harness_id for harness_id in HARNESSES if harness_id in wanted)


def locate_findings(
    file: File,
    excerpts: Excerpts,
    groups: Iterable[ProblemGroup],
    severities: Mapping[str, Severity],
    prefix: str,
) -> Iterator[LocatedFinding]:
    """The findings in document order. `prefix` goes before every path."""
    path = mask_found(prefix + file.path)
    seen: Counter[tuple[str, str]] = Counter()
    for group in sorted(groups, key=lambda group: (group.at, group.rule.code)):
        rule, problem, at, lines = group.rule, group.problems[0], group.at, file.source.lines
        # A rule from another package may not have masked what it quotes.
        masked = partial(_masked_as_in, file) if rule.package else mask_found
        identity = file.masked.quote(at) if problem.identity is None else masked(problem.identity)
        seen[rule.code, identity] += 1
        fix = group.fix if file.source.is_whole else None
        harnesses = [each.harness.id for each in group.problems if each.harness]
        finding = Finding(
            code=rule.code,
            severity=severities.get(rule.code) or problem.severity or rule.severity,
            path=path,
            start=lines.position(at.start),
            end=lines.position(at.end),
            message=masked(problem.message),
            help=masked(problem.help),
            harnesses=in_harness_order(harnesses or file.harnesses),
            # The fingerprint has no line number, so it survives edits above it. It holds no secret, not even
            # hashed.
            fingerprint=digest(rule.code, path, identity, str(seen[rule.code, identity])),
            excerpt=_excerpt(file, at),
            fix=rule.fixes if fix else None,
            primitive=excerpts.index_of(at),
            other_paths=tuple(mask_found(prefix + other) for other in problem.other_paths),
            diff=tuple(map(masked, problem.diff)),
        )
        yield LocatedFinding(finding, at, identity, fix, problem.cause or problem.message)


def digest(*parts: str) -> str:
    text = "\0".join(parts).replace("\r\n", "\n")
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]


def _masked_as_in(file: File, text: str) -> str:
    return MaskedText(text, earlier=file.masked).quote(Span(0, len(text)))


def _excerpt(file: File, span: Span) -> Excerpt | None:
    if span == START_OF_FILE:
        return None
    masked, line = file.masked, file.source.lines.around(span.start)
    start = min(span.start, line.end)
    end = min(span.end, line.end)
    left, right = max(start - _CONTEXT, line.start), min(end + _CONTEXT, line.end)
    marked = masked.quote(Span(start, end))
    if len(marked) > _LONGEST_MARK:
        marked = marked[:_LONGEST_MARK] + "..."
    return Excerpt(
        before="..." * (left > line.start) + masked.quote(Span(left, start)),
        marked=marked,
        after=masked.quote(Span(end, right)) + "..." * (right < line.end),
    )
