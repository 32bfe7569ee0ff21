"""`--fix` and `--diff`. Each function returns the lowest exit status that the run may end with."""

import os
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from harness_lint.cli.home_folder import open_home
from harness_lint.cli.jobs import BROKEN
from harness_lint.cli.streams import print_error, write_data, write_stderr
from harness_lint.engine.fixing import FixedFile, plan_fixes
from harness_lint.engine.lint import Linter
from harness_lint.engine.rule import Safety
from harness_lint.errors import RunError
from harness_lint.reports.diff import masked_diff
from harness_lint.reports.fix_report import describe_fixes, describe_not_named
from harness_lint.tree.writing import write_file


def apply_fixes(linters: Sequence[Linter], allowed: Collection[Safety], named: Sequence[str]) -> int:
    """Write the fixes. If one file cannot be written, the others are still fixed."""
    status = 0
    for root, path, fixed in list(_planned(linters, allowed, named)):
        try:
            if fixed.codes:
                write_file(root, path, fixed.after.source.data, was=fixed.before.source.data)
                status = max(status, 1)
            write_stderr(describe_fixes(fixed, is_written=True))
        except RunError as error:
            print_error(str(error))
            status = BROKEN
    return status


def show_fixes(linters: Sequence[Linter], allowed: Collection[Safety], named: Sequence[str]) -> int:
    planned = [fixed for _, _, fixed in _planned(linters, allowed, named)]
    write_data("".join(masked_diff(each.path, each.before, each.after) for each in planned))
    write_stderr(line for fixed in planned for line in describe_fixes(fixed, is_written=False))
    return int(any(fixed.codes for fixed in planned))


def _planned(
    linters: Sequence[Linter], allowed: Collection[Safety], named: Sequence[str]
) -> Iterator[tuple[Path, str, FixedFile]]:
    """Yield each file with its folder and its path there. One in the home folder must have been named."""
    for linter in linters:
        for fixed in plan_fixes(linter, allowed):
            path = fixed.before.path
            if not (linter.job.tree.is_in_home(path) or path.startswith("/")):
                yield linter.job.scope.root, path, fixed
            elif (file := _real(open_home().on_disk(path))) in map(_real, named):
                yield file.parent, file.name, fixed
            elif fixed.codes:
                write_stderr([describe_not_named(fixed)])


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(Path(path).expanduser()))
