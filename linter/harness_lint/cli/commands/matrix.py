"""`harness-lint matrix`."""

import shutil
import sys

import click

from harness_lint.cli.jobs import jobs_for
from harness_lint.cli.streams import write_data, write_text
from harness_lint.engine.lint import Linter
from harness_lint.matrix.table import matrix_of
from harness_lint.reports.matrix_report import matrix_as_json, matrix_as_markdown, matrix_as_text

_FORMS = {"markdown": matrix_as_markdown, "json": matrix_as_json}


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(exists=True, file_okay=False))
@click.option(
    "--format", "form", type=click.Choice(["text", *_FORMS]), default="text", help="The tables' form."
)
def matrix(folder: str | None, form: str) -> int:
    """Compare the harnesses' hooks, MCP servers and skills."""
    [job] = jobs_for([folder] if folder else [], uses_baseline=False)
    found = matrix_of(Linter(job))
    if form in _FORMS:
        write_data(_FORMS[form](found))
    else:
        write_text(matrix_as_text(found, shutil.get_terminal_size().columns if sys.stdout.isatty() else None))
    return 0
