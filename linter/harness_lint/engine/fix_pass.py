"""Apply several fixes to a file's text, and check that they change nothing else."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from harness_lint.engine.findings import LocatedFinding
from harness_lint.project.file import File
from harness_lint.syntax.changes import Change, StringChange, TextChange, leads_to
from harness_lint.syntax.document import Document, Syntax
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Edit, splice
from harness_lint.syntax.values import KeyPath


class _Candidate(NamedTuple):
    finding: LocatedFinding
    change: Change
    edits: Sequence[Edit]


def one_pass(file: File, wanted: Sequence[LocatedFinding]) -> tuple[list[LocatedFinding], Source] | None:
    """Apply as many fixes as fit together and pass the check."""
    candidates = [
        _Candidate(each, each.fix.change, _edits(each.fix.change, file.document))
        for each in wanted
        if each.fix
    ]
    # The check would refuse these too, but it parses the whole file for each.
    waiting = [each for each in candidates if _may_pass(each, file)]
    while waiting:
        batch, waiting = _apart(waiting)
        applied, source = _passing(file, batch)
        if source:
            return [each.finding for each in applied], source
    return None


def _may_pass(candidate: _Candidate, file: File) -> bool:
    """Whether the edits change the text, and write again each comment that they replace whole."""
    text, comments = file.source.text, file.document.comments if file.document else ()
    written = "".join(new for _, new in candidate.edits)
    for at, _ in candidate.edits:
        inside = comments[bisect_left(comments, (at.start,)) : bisect_left(comments, (at.end,))]
        if any(each.end <= at.end and each.of(text) not in written for each in inside):
            return False
    return isinstance(candidate.change, TextChange) or any(at.of(text) != new for at, new in candidate.edits)


def _passing(file: File, batch: Sequence[_Candidate]) -> tuple[list[_Candidate], Source | None]:
    """Return the fixes that pass the check together, and their result. A batch that fails is halved."""
    applied: list[_Candidate] = []
    source, parts = None, [batch]
    while parts:
        part = parts.pop()
        if changed := _checked(file, [*applied, *part]):
            applied, source = [*applied, *part], changed
        elif middle := len(part) // 2:
            parts += [part[middle:], part[:middle]]
    return applied, source


def _apart(candidates: Sequence[_Candidate]) -> tuple[list[_Candidate], list[_Candidate]]:
    """Return fixes of which none changes a value inside another's, and the rest.

    Fixes to plain text get a pass of their own, first.
    """
    if in_text := [each for each in candidates if isinstance(each.change, TextChange)]:
        return in_text, [each for each in candidates if not isinstance(each.change, TextChange)]
    batch: list[_Candidate] = []
    rest: list[_Candidate] = []
    taken: set[KeyPath] = set()
    above_taken: set[KeyPath] = set()
    for each in candidates:
        change = each.change
        assert not isinstance(change, TextChange)
        outward = [change.keys[:length] for length in range(len(change.keys) + 1)]
        # A string contains no other value, so two changes to it can only overlap in the text. That is checked
        # later.
        is_string = isinstance(change, StringChange)
        if taken.isdisjoint(outward[:-1]) and (is_string or change.keys not in above_taken):
            batch.append(each)
            taken.add(change.keys)
            above_taken.update(outward)
        else:
            rest.append(each)
    return batch, rest


def _checked(file: File, batch: Sequence[_Candidate]) -> Source | None:
    """Return the changed file, if every harness would read the intended changes and no others."""
    changes, edits = [each.change for each in batch], sorted(edit for each in batch for edit in each.edits)
    if any(one.end > other.start for (one, _), (other, _) in pairwise(edits)):
        return None
    text = splice(file.source.text, edits)
    drops_bom = any(isinstance(change, TextChange) and change.drops_bom for change in changes)
    after = Source(file.path, file.source.encode(text, with_bom=not drops_bom))
    is_right = all(_means(file.source, changes, after, syntax) for syntax in file.syntaxes)
    return after if is_right and after.data != file.source.data else None


def _edits(change: Change, document: Document | None) -> Sequence[Edit]:
    if isinstance(change, TextChange):
        return change.edits
    assert document, "only a file that parses has values to change"
    return list(change.edits_to(document))


def _means(before: Source, changes: Sequence[Change], after: Source, syntax: Syntax) -> bool:
    old, new = before.parse(syntax), after.parse(syntax)
    if isinstance(new, Fault):
        return False
    if isinstance(old, Fault):
        return old.repair is not None and leads_to(old.repair.value, changes, new.value)
    keeps_the_rest = _beside_values(old) == _beside_values(new)
    return keeps_the_rest and leads_to(old.value, changes, new.value)


def _beside_values(document: Document) -> tuple[list[str], int, int]:
    return document.comment_texts, len(document.duplicates), len(document.skipped)
