"""`harness-lint check`."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from harness_lint.adapters.catalog import is_in_a_location
from harness_lint.cli.streams import complain, wants_colour, write_data, write_text
from harness_lint.engine.config_loader import load_config, require_known
from harness_lint.engine.errors import RunError
from harness_lint.engine.lint import lint
from harness_lint.engine.result import Result
from harness_lint.engine.scope import scopes_of
from harness_lint.engine.severity import Severity
from harness_lint.reports.json_report import render_json
from harness_lint.reports.text_report import closing_line, render_text
from harness_lint_rules import CODES, RULES


def _codes(context: click.Context, option: click.Parameter, values: Sequence[str]) -> list[str]:
    codes = [code for value in values for code in value.replace(",", " ").split()]
    require_known(codes, CODES, "rule", option.opts[0])
    return codes


@click.command()
@click.argument("paths", nargs=-1)
@click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="The report's form."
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
def check(
    paths: Sequence[str],
    form: str,
    output: str | None,
    select: list[str],
    ignore: list[str],
    fail_on: str | None,
    verbose: bool,
) -> int:
    """Lint the repository, or only PATHS in it. This is the default command."""
    if output and _is_a_harness_file(output):
        raise RunError(f"--output would overwrite {output}, which a harness loads")
    scopes = scopes_of(paths)
    parts = []
    for scope in scopes:
        config = load_config(scope.root, CODES).overridden(
            select, ignore, Severity(fail_on) if fail_on else None
        )
        parts.append(lint(scope, config, RULES, prefix=_prefix(scope.root) if len(scopes) > 1 else ""))
        verbose = verbose or config.fail_on is Severity.INFO  # what can fail a run is never hidden
    result = Result.joined(parts)

    if form == "json":
        report, write = render_json(result), write_data
    else:
        colour = wants_colour() and not output
        report, write = render_text(result, colour=colour, verbose=verbose), write_text
    if output:
        _save(report, output)
        click.echo(closing_line(result, verbose=True), err=True)
    else:
        write(report)
    for crash in result.crashes:
        complain(crash)
    return 2 if result.crashes else int(result.fails)


def _is_a_harness_file(output: str) -> bool:
    """As when `--output` lacks its value, and takes the first of the paths for it."""
    path = Path(output).resolve()
    return path.is_file() and is_in_a_location(path.as_posix())


def _prefix(root: Path) -> str:
    relative = Path(os.path.relpath(root)).as_posix()
    return "" if relative == "." else relative + "/"


def _save(report: str, output: str) -> None:
    try:
        Path(output).write_bytes(report.encode())
    except OSError as error:
        raise RunError(f"cannot write {output}: {error.strerror}") from None
