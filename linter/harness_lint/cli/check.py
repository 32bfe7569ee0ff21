"""`harness-lint check`."""

from collections.abc import Callable, Sequence
from importlib import import_module

import click

from harness_lint.cli.jobs import codes_in, jobs_for, refuse_to_overwrite, require_rules, save, status_of
from harness_lint.cli.streams import wants_colour, write_data, write_stderr, write_text
from harness_lint.engine.lint import Linter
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
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "github", *_WHOLE_REPORTS]),
    default="text",
    help="The report's form.",
)
@click.option("--output", metavar="FILE", help="Write the report to this file.")
@click.option("--select", metavar="CODES", multiple=True, callback=_codes, help="Run only these rules.")
@click.option("--ignore", metavar="CODES", multiple=True, callback=_codes, help="Do not run these rules.")
@click.option(
    "--fail-on",
    type=click.Choice([severity.value for severity in Severity]),
    help="Exit 1 on a finding this severe.  [default: warning]",
)
@click.option("--verbose", "-v", is_flag=True, help="Show info findings too.")
@click.option("--fix", is_flag=True, help="Make the fixes that keep what the harness does.")
@click.option("--unsafe-fixes", is_flag=True, help="With --fix or --diff: also those that change it.")
@click.option("--diff", is_flag=True, help="Show what --fix would change, and write nothing.")
@click.option("--no-baseline", is_flag=True, help="Report, and fix, what the baseline hides too.")
def check(
    paths: Sequence[str],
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
) -> int:
    """Lint the repository, or only PATHS in it. This is the default command."""
    if unsafe_fixes and not (fix or diff):
        raise click.UsageError("--unsafe-fixes goes with --fix or --diff")
    if diff and form != "text" and not output:
        raise click.UsageError(f"--diff takes standard output, so --format {form} needs --output")
    jobs = jobs_for(
        paths,
        select=select,
        ignore=ignore,
        fail_on=fail_on,
        uses_baseline=not no_baseline,
        for_a_forge=form in _FOR_A_FORGE,
    )
    require_rules(jobs, {"--select": select, "--ignore": ignore})
    linters, fix_status = list(map(Linter, jobs)), 0
    if output:
        refuse_to_overwrite(output, "--output", linters)
    if fix or diff:
        from harness_lint.cli.fixes import apply_fixes, show_fixes

        allowed = list(Safety) if unsafe_fixes else [Safety.SAFE]
        fix_status = (show_fixes if diff else apply_fixes)(linters, allowed)
        if fix_status and not diff:
            linters = list(map(Linter, jobs))
    result = Result.joined([linter.result() for linter in linters])

    report = _rendered(result, form, verbose=verbose, colour=wants_colour() and not output)
    if output:
        save(report, output)
    if output or diff:
        write_stderr(closing_lines(result, verbose=True))
    else:
        (write_text if form == "text" else write_data)(report)
    return max(status_of(result), fix_status)


def _rendered(result: Result, form: str, *, verbose: bool, colour: bool) -> str:
    if form == "text":
        return render_text(result, colour=colour, verbose=verbose)
    render: Callable[..., str] = getattr(
        import_module(f"harness_lint.reports.{form}_report"), f"render_{form}"
    )
    return render(result) if form in _WHOLE_REPORTS else render(result, verbose=verbose)
