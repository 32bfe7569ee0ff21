"""`harness-lint context`."""

import click

from harness_lint.cli.jobs import job_around
from harness_lint.cli.shared_options import user_option
from harness_lint.cli.streams import write_text
from harness_lint.context.context import context_of
from harness_lint.context.wording import title_of
from harness_lint.discovery.graph import LoadGraph
from harness_lint.harnesses import HARNESSES
from harness_lint.project.project import as_configured
from harness_lint.reports.context_report import render_context
from harness_lint.secrets.quoting import Quoter


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(exists=True, file_okay=False))
@click.option("--harness", type=click.Choice(list(HARNESSES)), required=True, help="The harness to start.")
@user_option
def context(folder: str, harness: str, user: bool) -> int:
    """Show what a harness loads when it is started in DIR."""
    job, inside = job_around(folder, user=user)
    start = LoadGraph(as_configured(job.tree, job.config)).start(HARNESSES[harness], inside)
    write_text(render_context(title_of(start), context_of(start, Quoter()), has_home=user))
    return 0
