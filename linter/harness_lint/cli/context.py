"""`harness-lint context`."""

import click

from harness_lint.cli.jobs import job_around
from harness_lint.cli.streams import write_text
from harness_lint.context.context import context_of
from harness_lint.context.start import Start
from harness_lint.discovery.links import with_linked_folders
from harness_lint.harnesses import HARNESSES
from harness_lint.reports.context_report import render_context
from harness_lint.secrets.quoting import Quoter


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(exists=True, file_okay=False))
@click.option("--harness", type=click.Choice(list(HARNESSES)), required=True, help="The harness to start.")
def context(folder: str, harness: str) -> int:
    """Show what a harness takes from the repository when it starts in DIR."""
    job, inside = job_around(folder)
    start = Start(HARNESSES[harness], inside, with_linked_folders(job.tree).tree, Quoter())
    write_text(render_context(start.title, context_of(start)))
    return 0
