"""`harness-lint convert`."""

from dataclasses import replace
from functools import partial

import click

from harness_lint.cli.jobs import jobs_for, without_drafts
from harness_lint.cli.streams import write_data, write_stderr
from harness_lint.conversion.in_repository import plan_conversion
from harness_lint.engine.lint import Linter
from harness_lint.harnesses import HARNESSES
from harness_lint.reports.conversion_report import describe_conversion
from harness_lint.reports.diff import diff_of_changes
from harness_lint.tree.writing import write_files

_HARNESS = click.Choice(list(HARNESSES))


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(exists=True, file_okay=False))
@click.option("--from", "source", type=_HARNESS, required=True, help="The harness to read.")
@click.option("--to", "target", type=_HARNESS, required=True, help="The harness to write for.")
@click.option("--write", is_flag=True, help="Write the changes. By default they are only shown.")
def convert(folder: str | None, source: str, target: str, write: bool) -> int:
    """Convert one harness's set-up for another harness."""
    if source == target:
        raise click.UsageError("--from and --to name the same harness")
    open_job = partial(jobs_for, [folder] if folder else [], uses_baseline=False)
    [job] = without_drafts(open_job) if write else open_job()
    job = job._replace(config=replace(job.config, scope="project"))  # only a project's files are converted
    conversion, changes = plan_conversion(Linter(job), source, target)
    diffs = diff_of_changes(changes, job)  # first, so that no failure comes after the files are written
    if write:
        # A skill's supporting files go first, or the next run would take half a skill for people's own.
        write_files(job.scope.root, sorted(changes, key=lambda change: not change.mode_of))
    for diff in diffs:
        write_data(diff)
    write_stderr(describe_conversion(conversion, HARNESSES[source], HARNESSES[target], is_written=write))
    return int(any(each.kind == "file" for each in conversion.outcomes))
