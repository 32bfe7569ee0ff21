"""Work out the fixed text of each file in memory, and check it before it is written."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from harness_lint.engine.findings import LocatedFinding
from harness_lint.engine.lint import FileResult, Linter
from harness_lint.engine.rule import Safety
from harness_lint.errors import RunError
from harness_lint.project.file import File
from harness_lint.secrets.masking import mask_found
from harness_lint.syntax.changes import Change, StringChange, TextChange, leads_to
from harness_lint.syntax.document import Document, Syntax
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Edit, splice
from harness_lint.syntax.values import KeyPath

_MAX_PASSES = 200


@dataclass
class FixedFile:
    path: str
    """The path as reports show it."""
    before: File
    after: File
    codes: list[str] = field(default_factory=list)
    """The code of each finding that was fixed."""
    notes: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    """The codes of the findings whose fix did not pass the check."""


def plan_fixes(linter: Linter, allowed: Collection[Safety]) -> Iterator[FixedFile]:
    """Yield each file that has a fix to try. Nothing is written.

    A corrected path can make a harness load one more file, so that file is then fixed too.
    """
    seen: set[str] = set()
    while True:
        results = [each for each in linter.file_results if each.file.path not in seen]
        seen.update(each.file.path for each in results)
        planned = [
            fix_file(linter, result, allowed)
            for result in linter.job.progress.through("Fixing files", results)
            if any(each.finding.fix in allowed for each in result.findings)
        ]
        yield from planned
        readings = (
            reading.harness_file for fixed in planned if fixed.codes for reading in fixed.after.readings
        )
        if all(each.source.path in seen for each in linter.project.graph.references_from(readings)):
            return
        changed = {fixed.after.path: fixed.after.source.data for fixed in planned}
        linter = Linter(linter.job._replace(tree=linter.job.tree.with_files(changed)))


def fix_file(linter: Linter, file_result: FileResult, allowed: Collection[Safety]) -> FixedFile:
    """Fix one file in passes.

    A fix that overlaps another, or that another uncovers, waits for the next pass.
    """
    fixed = FixedFile(linter.shown(file_result.file.path), file_result.file, file_result.file)
    for _ in range(_MAX_PASSES):
        wanted = [each for each in file_result.findings if each.finding.fix in allowed]
        if not (outcome := _one_pass(file_result.file, wanted)):
            fixed.refused = [each.finding.code for each in wanted]
            return fixed
        applied, source = outcome
        fixed.codes += [each.finding.code for each in applied]
        fixed.notes += [mask_found(each.fix.note) for each in applied if each.fix and each.fix.note]
        file_result = linter.check_as(file_result.file, source)
        fixed.after = file_result.file
    raise RunError(f"the fixes of {fixed.path} never end, so none was made; this is a bug in harness-lint")


def with_one_fix(file: File, finding: LocatedFinding) -> Source | None:
    """Return the file with this finding's fix alone, if it has one that passes the check."""
    return _checked(file, [finding.fix.change]) if finding.fix else None


def _one_pass(file: File, wanted: Sequence[LocatedFinding]) -> tuple[list[LocatedFinding], Source] | None:
    """Apply as many fixes as fit together.

    If that result fails the check, apply the first fix that passes alone.
    """
    for batch in (_apart(wanted), *([each] for each in wanted)):
        changes = [each.fix.change for each in batch if each.fix]
        if changes and (source := _checked(file, changes)):
            return batch, source
    return None


def _apart(wanted: Sequence[LocatedFinding]) -> list[LocatedFinding]:
    """Pick fixes of which none changes a value inside another's.

    Fixes to plain text get a pass of their own, first.
    """
    batch: list[LocatedFinding] = []
    in_text: list[LocatedFinding] = []
    taken: set[KeyPath] = set()
    above_taken: set[KeyPath] = set()
    for each in wanted:
        assert each.fix
        if isinstance(change := each.fix.change, TextChange):
            in_text.append(each)
            continue
        outward = [change.keys[:length] for length in range(len(change.keys) + 1)]
        # A string contains no other value, so two changes to it can only overlap in the text. That is checked
        # later.
        is_string = isinstance(change, StringChange)
        if taken.isdisjoint(outward[:-1]) and (is_string or change.keys not in above_taken):
            batch.append(each)
            taken.add(change.keys)
            above_taken.update(outward)
    return in_text or batch


def _checked(file: File, changes: Sequence[Change]) -> Source | None:
    """Return the changed file, if every harness would read the intended changes and no others."""
    edits = sorted(edit for change in changes for edit in _edits(change, file.document))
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
