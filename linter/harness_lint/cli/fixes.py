"""`--fix` and `--diff`. Each function returns the lowest exit status that the run may end with."""

from collections.abc import Collection, Sequence

from harness_lint.cli.jobs import BROKEN
from harness_lint.cli.streams import print_error, write_data, write_stderr
from harness_lint.engine.fixing import plan_fixes
from harness_lint.engine.lint import Linter
from harness_lint.engine.rule import Safety
from harness_lint.errors import RunError
from harness_lint.reports.diff import masked_diff
from harness_lint.reports.fix_report import describe_fixes
from harness_lint.tree.writing import write_file


def apply_fixes(linters: Sequence[Linter], allowed: Collection[Safety]) -> int:
    """Write the fixes. If one file cannot be written, the others are still fixed."""
    status = 0
    for root, fixed in [
        (each.job.scope.root, fixed) for each in linters for fixed in plan_fixes(each, allowed)
    ]:
        try:
            if fixed.codes:
                write_file(root, fixed.before.path, fixed.after.source.data, was=fixed.before.source.data)
                status = max(status, 1)
            write_stderr(describe_fixes(fixed, is_written=True))
        except RunError as error:
            print_error(str(error))
            status = BROKEN
    return status


def show_fixes(linters: Sequence[Linter], allowed: Collection[Safety]) -> int:
    planned = [fixed for linter in linters for fixed in plan_fixes(linter, allowed)]
    write_data("".join(masked_diff(each.path, each.before, each.after) for each in planned))
    write_stderr(line for fixed in planned for line in describe_fixes(fixed, is_written=False))
    return int(any(fixed.codes for fixed in planned))
