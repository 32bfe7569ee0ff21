"""`harness-lint pin`."""

from collections.abc import Iterator
from pathlib import Path

import click

from harness_lint.cli.given_files import config_finder
from harness_lint.cli.jobs import job_around, require_whole
from harness_lint.cli.shared_options import config_options
from harness_lint.cli.streams import write_text
from harness_lint.context.pins.current import Pinner
from harness_lint.context.pins.plan import PinPlan, plan_pins
from harness_lint.discovery.candidates import could_be_loaded
from harness_lint.errors import RunError
from harness_lint.project.own_files import PINS_FOLDER
from harness_lint.project.project import Project
from harness_lint.reports.terminal import printable
from harness_lint.secrets.quoting import safe_name
from harness_lint.tree.disk import DiskTree
from harness_lint.tree.git import git_ignores_any, git_top_level
from harness_lint.tree.writing import write_files


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(exists=True, file_okay=False))
@config_options
def pin(folder: str | None, config_file: str | None, isolated: bool) -> int:
    """Record what each harness loads, for review.

    This writes files called pins. Commit them: a later change to what a harness loads then fails the lint
    until `pin` is run again. A DIR below the root gets pins of its own.
    """
    job, inside = job_around(folder, config_finder(config_file, isolated))
    root, pinner = job.scope.root, Pinner(Project(job.tree, job.config).shared)
    if could_be_loaded(inside) or inside.startswith(PINS_FOLDER) or not pinner.has_folder(inside):
        raise RunError(f"{inside} is not a project folder in which a harness would be started")
    plan = plan_pins(DiskTree(root), pinner, inside)
    require_whole(job, "the pins")
    paths = [*(each.path for each in plan.pins), *(each.path for each in plan.removals)]
    # It is no error if the folder's old pins only have to be removed.
    if inside and not any(path.startswith(PINS_FOLDER + inside) for path in paths):
        raise RunError(f"every harness loads the same in {inside} as in the folder above, so it needs no pin")
    write_files(root, [*plan.writes, *plan.removals])
    write_text("".join(printable(line) + "\n" for line in (*_outcome(plan), *_cautions(plan, pinner, root))))
    return 0


def _outcome(plan: PinPlan) -> Iterator[str]:
    yield from (f"Wrote {safe_name(each.path)}" for each in plan.writes)
    yield from (f"Removed {safe_name(each.path)}" for each in plan.removals)
    if not plan.pins:
        yield "No harness is in use, so nothing is pinned. Name one under `harnesses` in the config."
    elif not plan.writes and not plan.removals:
        yield "The pins are up to date."
    elif len(plan.pins) == sum(each.was is None for each in plan.writes):
        yield "Commit them. Every lint now checks them; with pre-commit, use the hook `harness-lint-commit`."


def _cautions(plan: PinPlan, pinner: Pinner, root: Path) -> Iterator[str]:
    if not git_top_level(root):
        return
    if git_ignores_any(root, [each.path for each in plan.pins]):
        yield f"Git ignores pins in {PINS_FOLDER}, so no lint checks them. Remove that rule from .gitignore."
    sources = {part.path for name in plan.pins for part in pinner.current(name).entries.values()}
    for path in sorted(path for path in sources if not pinner.tree.is_tracked(path)):
        advice = "commit it too, or have git ignore it and pin again"
        yield f"{safe_name(path)} is pinned but not tracked: {advice}."
