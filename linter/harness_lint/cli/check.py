"""`harness-lint check`."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

import click

from harness_lint.cli.given_files import config_finder, config_options, linter_maker
from harness_lint.cli.jobs import codes_in, jobs_for, require_rules, status_of, without_drafts
from harness_lint.cli.output_file import refuse_to_overwrite, save
from harness_lint.cli.staged_changes import linter_of_changes, with_files_on_disk
from harness_lint.cli.streams import wants_colour, write_data, write_stderr, write_text
from harness_lint.cli.trees import OpenTree, disk_tree, staged_tree, with_stdin
from harness_lint.cli.user import user_option, user_tree
from harness_lint.engine.lint import Job, Linter
from harness_lint.engine.result import Result
from harness_lint.engine.rule import Safety
from harness_lint.project.severity import Severity
from harness_lint.reports.text_report import closing_lines, render_text

_WHOLE_REPORTS = ("json", "sarif", "gitlab", "markdown")
_FOR_A_FORGE = ("github", "sarif", "gitlab")


def _codes(context: click.Context, option: click.Parameter, values: Sequence[str]) -> list[str]:
    return codes_in(values)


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
    type=click.Choice(["text", "concise", "github", *_WHOLE_REPORTS]),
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
def check(
    paths: Sequence[str],
    staged: bool,
    staged_changes: bool,
    user: bool,
    stdin_filename: str | None,
    form: str,
    output: str | None,
    select: list[str],
    ignore: list[str],
    fail_on: str | None,
    verbose: bool,
    fix: bool,
    unsafe_fixes: bool,
    diff: bool,
    no_baseline: bool,
    config_file: str | None,
    isolated: bool,
    enforce: str | None,
) -> int:
    """Lint the repository, or only PATHS in it. This is the default command."""
    _refuse_conflicts(**click.get_current_context().params)
    open_tree: OpenTree = staged_tree if staged or staged_changes else user_tree if user else disk_tree
    if stdin_filename is not None:
        paths, open_tree = [_path_of_stdin(stdin_filename, paths)], with_stdin(open_tree)

    find = config_finder(config_file, isolated)

    def start_jobs() -> list[Job]:
        jobs = jobs_for(
            paths,
            select=select,
            ignore=ignore,
            fail_on=fail_on,
            uses_baseline=not no_baseline,
            for_a_forge=form in _FOR_A_FORGE,
            open_tree=open_tree,
            find=find,
            user=user,
        )
        require_rules(jobs, {"--select": select, "--ignore": ignore})
        return jobs

    def linters_for(jobs: Sequence[Job], company_file: str | None) -> list[Linter]:
        make = linter_maker(jobs, company_file)
        return [linter_of_changes(job, make) if staged_changes else make(job) for job in jobs]

    jobs, fix_status = without_drafts(start_jobs) if fix and not diff else start_jobs(), 0
    linters = linters_for(jobs, enforce)
    if output:
        refuse_to_overwrite(output, "--output", jobs, given=[config_file, enforce])
    if fix or diff:
        from harness_lint.cli.fixes import apply_fixes, show_fixes

        allowed = list(Safety) if unsafe_fixes else [Safety.SAFE]
        # A file that the repository excludes is not ours to change, even if a company's rule reports it.
        fixers = linters_for(jobs, None) if enforce else linters
        fix_status = (show_fixes if diff else apply_fixes)(fixers, allowed, paths)
        if fix_status and not diff:
            open_tree = with_files_on_disk(open_tree, fixers) if staged_changes else open_tree
            linters = linters_for(start_jobs(), enforce)
    result = Result.joined([linter.result() for linter in linters])
    _report(result, form, output, verbose=verbose, has_printed_a_diff=diff)
    return max(status_of(result), fix_status)


def _refuse_conflicts(*, form: str, stdin_filename: str | None, **given: object) -> None:
    if given["unsafe_fixes"] and not (given["fix"] or given["diff"]):
        raise click.UsageError("--unsafe-fixes needs --fix or --diff")
    if given["diff"] and form != "text" and not given["output"]:
        raise click.UsageError(f"--diff prints to standard output, so --format {form} needs --output")
    if given["fix"] and not given["diff"] and (given["staged"] or stdin_filename is not None):
        option = "--staged" if given["staged"] else "--stdin-filename"
        raise click.UsageError(f"--fix changes files on disk, which {option} does not lint; use --diff")
    if given["user"] and (given["staged"] or given["staged_changes"]):
        raise click.UsageError("--user reads files that git does not have, so it cannot lint what is staged")


def _path_of_stdin(name: str, paths: Sequence[str]) -> str:
    """Editors often pass `-` as the path, or repeat the file's name."""
    if any(path not in ("-", name) for path in paths):
        raise click.UsageError("--stdin-filename lints one file, so it takes no other paths")
    if Path(name).is_dir():
        raise click.UsageError(f'--stdin-filename needs the path of a file, and "{name}" is a folder')
    return name


def _report(
    result: Result, form: str, output: str | None, *, verbose: bool, has_printed_a_diff: bool
) -> None:
    report = _rendered(result, form, verbose=verbose, colour=wants_colour() and not output)
    if output:
        save(report, output)
    if output or has_printed_a_diff:
        write_stderr(closing_lines(result, verbose=True))
    else:
        (write_text if form == "text" else write_data)(report)
        if form == "concise":
            write_stderr(closing_lines(result, verbose=verbose))


def _rendered(result: Result, form: str, *, verbose: bool, colour: bool) -> str:
    if form == "text":
        return render_text(result, colour=colour, verbose=verbose)
    render: Callable[..., str] = getattr(
        import_module(f"harness_lint.reports.{form}_report"), f"render_{form}"
    )
    return render(result) if form in _WHOLE_REPORTS else render(result, verbose=verbose)
