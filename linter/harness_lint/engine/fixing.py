"""Work out the fixed text of each file, in memory."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from harness_lint.engine.findings import LocatedFinding
from harness_lint.engine.fix_pass import one_pass
from harness_lint.engine.lint import FileResult, Linter
from harness_lint.engine.rule import Safety
from harness_lint.errors import RunError
from harness_lint.project.file import File
from harness_lint.secrets.masking import mask_found
from harness_lint.syntax.source import Source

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
    fixed = FixedFile(file_result.shown_path, file_result.file, file_result.file)
    for _ in range(_MAX_PASSES):
        wanted = [each for each in file_result.findings if each.finding.fix in allowed]
        if not (outcome := one_pass(file_result.file, wanted)):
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
    outcome = one_pass(file, [finding]) if finding.fix else None
    return outcome and outcome[1]
