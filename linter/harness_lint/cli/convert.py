"""`harness-lint convert`."""

from dataclasses import replace

import click

from harness_lint.cli.jobs import jobs_for
from harness_lint.cli.streams import write_data, write_stderr
from harness_lint.conversion.in_repository import plan_conversion
from harness_lint.engine.lint import Linter
from harness_lint.harnesses import HARNESSES
from harness_lint.project.file import File
from harness_lint.reports.conversion_report import describe_conversion
from harness_lint.reports.diff import masked_diff
from harness_lint.secrets.masking import mask_found
from harness_lint.syntax.source import Source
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
    [job] = jobs_for([folder] if folder else [], uses_baseline=False)
    job = job._replace(config=replace(job.config, scope="project"))  # only a project's files are converted
    conversion, changes = plan_conversion(Linter(job), source, target)
    if write:
        write_files(job.scope.root, changes)
    for path, content, was, *_ in changes:
        old = None if was is None else File(Source(path, was))
        write_data(masked_diff(mask_found(path), old, File(Source(path, content))))
    write_stderr(describe_conversion(conversion, HARNESSES[source], HARNESSES[target], is_written=write))
    return int(any(each.kind == "file" for each in conversion.outcomes))
