"""`harness-lint check`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from harness_lint.cli.jobs import codes_in
from harness_lint.cli.lint_options import FORMATS, LintOptions
from harness_lint.cli.linting import run_lint
from harness_lint.cli.shared_options import config_options, user_option
from harness_lint.project.severity import Severity


def _codes(context: click.Context, option: click.Parameter, values: Sequence[str]) -> Sequence[str]:
    return tuple(codes_in(values))


@click.command()
@click.argument("paths", nargs=-1)
@click.option("--staged", is_flag=True, help="Lint what `git commit` would record, not what is on disk.")
@click.option(
    "--staged-changes",
    is_flag=True,
    help="Like --staged, but leave out earlier findings in files that are neither changed nor named.",
)
@user_option
@click.option("--stdin-filename", metavar="PATH", help="Lint standard input as if it were saved at PATH.")
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS),
    default="text",
    help="The format of the report.  [default: text]",
)
@click.option("--output", metavar="FILE", help="Write the report to this file.")
@click.option("--select", metavar="CODES", multiple=True, callback=_codes, help="Run only these rules.")
@click.option("--ignore", metavar="CODES", multiple=True, callback=_codes, help="Do not run these rules.")
@click.option(
    "--fail-on",
    type=click.Choice([severity.value for severity in Severity]),
    help="Exit 1 if a finding is at least this severe.  [default: warning]",
)
@click.option("--verbose", "-v", is_flag=True, help="Also show findings of the severity info.")
@click.option("--fix", is_flag=True, help="Apply the safe fixes, which do not change what a harness does.")
@click.option(
    "--unsafe-fixes",
    is_flag=True,
    help="With --fix or --diff: include fixes that change what a harness does.",
)
@click.option("--diff", is_flag=True, help="Show what --fix would change, and write nothing.")
@click.option("--no-baseline", is_flag=True, help="Also report and fix the findings in the baseline.")
@config_options
@click.option(
    "--enforce", metavar="FILE", help="Apply a company's rules, which nothing in a repository hides."
)
def check(**given: Any) -> int:
    """Lint the repository, or only PATHS in it. This is the default command."""
    options = LintOptions(**given)
    _refuse_conflicts(options)
    if options.stdin_filename is not None:
        options = options._replace(paths=[_path_of_stdin(options.stdin_filename, options.paths)])
    return run_lint(options)


def _refuse_conflicts(options: LintOptions) -> None:
    if options.unsafe_fixes and not (options.fix or options.diff):
        raise click.UsageError("--unsafe-fixes needs --fix or --diff")
    if options.diff and options.form != "text" and not options.output:
        raise click.UsageError(f"--diff prints to standard output, so --format {options.form} needs --output")
    if options.fix and not options.diff and (options.staged or options.stdin_filename is not None):
        option = "--staged" if options.staged else "--stdin-filename"
        raise click.UsageError(f"--fix changes files on disk, which {option} does not lint; use --diff")
    if options.user and (options.staged or options.staged_changes):
        raise click.UsageError("--user reads files that git does not have, so it cannot lint what is staged")


def _path_of_stdin(name: str, paths: Sequence[str]) -> str:
    """Editors often pass `-` as the path, or repeat the file's name."""
    if any(path not in ("-", name) for path in paths):
        raise click.UsageError("--stdin-filename lints one file, so it takes no other paths")
    if Path(name).is_dir():
        raise click.UsageError(f'--stdin-filename needs the path of a file, and "{name}" is a folder')
    return name
