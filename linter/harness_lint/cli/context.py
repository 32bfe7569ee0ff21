"""`harness-lint context`."""

import click

from harness_lint.cli.jobs import job_around
from harness_lint.cli.streams import write_text
from harness_lint.context.context import context_of
from harness_lint.context.wording import title_of
from harness_lint.discovery.graph import LoadGraph
from harness_lint.harnesses import HARNESSES
from harness_lint.reports.context_report import render_context
from harness_lint.secrets.quoting import Quoter


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(exists=True, file_okay=False))
@click.option("--harness", type=click.Choice(list(HARNESSES)), required=True, help="The harness to start.")
def context(folder: str, harness: str) -> int:
    """Show what a harness loads when it is started in DIR."""
    job, inside = job_around(folder)
    start = LoadGraph(job.tree).start(HARNESSES[harness], inside)
    write_text(render_context(title_of(start), context_of(start, Quoter())))
    return 0
