"""Report the findings that have one cause as one.

This comes after comments and the baseline have hidden theirs, and fixes do not see it: each place keeps its
own fingerprint and its own fix.
"""

from collections.abc import Sequence

from harness_lint.engine.findings import LocatedFinding
from harness_lint.engine.rule import Rule


def merge_repeats(
    by_file: Sequence[Sequence[LocatedFinding]], rules: Sequence[Rule]
) -> list[list[LocatedFinding]]:
    """Return each file's findings. The first of several with one cause holds the others as its `repeats`."""
    thresholds = {rule.code: rule.merges_from for rule in rules if rule.merges_from}
    by_cause: dict[object, list[LocatedFinding]] = {}
    for each in (each for findings in by_file for each in findings if each.finding.code in thresholds):
        by_cause.setdefault((each.finding.code, each.finding.severity, each.cause), []).append(each)
    merged: dict[int, LocatedFinding | None] = {}
    for first, *others in by_cause.values():
        if 1 + len(others) >= thresholds[first.finding.code]:
            repeats = tuple(each.finding for each in others)
            merged[id(first)] = first._replace(finding=first.finding._replace(repeats=repeats))
            merged |= dict.fromkeys(map(id, others))
    return [[kept for each in findings if (kept := merged.get(id(each), each))] for findings in by_file]
