"""`harness-lint baseline`."""

from collections import Counter

import click

from harness_lint.cli.given_files import config_finder
from harness_lint.cli.jobs import BROKEN, job_around, require_whole, status_of
from harness_lint.cli.shared_options import config_options
from harness_lint.cli.streams import write_text
from harness_lint.engine.baseline import Baseline, entries_of, load_baseline
from harness_lint.engine.lint import Job, Linter
from harness_lint.project.own_files import BASELINE_FILE
from harness_lint.reports.wording import counted
from harness_lint.tree.writing import write_file
from harness_lint_rules.secrets.secret_literal import secret_literal


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(exists=True, file_okay=False))
@click.option("--prune", is_flag=True, help="Only drop the entries whose findings are gone.")
@config_options
def baseline(folder: str, prune: bool, config_file: str | None, isolated: bool) -> int:
    """Accept today's findings, so that only new ones are reported.

    This records the whole repository that DIR is in. Without --prune, it replaces any earlier baseline.
    """
    job, _ = job_around(folder, config_finder(config_file, isolated))
    linter = Linter(job._replace(baseline=load_baseline(job.tree)) if prune else job)
    if status_of(linter.result()) == BROKEN:
        return BROKEN
    require_whole(linter.job, "the baseline")
    write_text("".join(line + "\n" for line in (_prune if prune else _record)(linter)))
    return 0


def _record(linter: Linter) -> list[str]:
    recorded = Baseline(
        entry for each in linter.file_results for entry in entries_of(each.file, each.findings)
    )
    _save(recorded, linter.job)
    counts = Counter(entry.code for entry in recorded.entries)
    total = counted(counts.total(), "finding")
    lines = [f"Recorded {total} in {BASELINE_FILE}. Commit it, and later runs hide them."]
    lines += [f"{count:7,} {code}" for code, count in counts.most_common()]
    if counts[secret_literal.code]:
        lines.append("A hidden secret has still leaked: `harness-lint --no-baseline` shows which to rotate.")
    return lines


def _prune(linter: Linter) -> list[str]:
    if not (stale := linter.stale_entries()):
        return ["There is no stale entry to drop."]
    kept = Counter(linter.job.baseline.entries) - stale
    _save(Baseline(kept.elements()), linter.job)
    dropped = counted(stale.total(), "stale entry", "stale entries")
    return [f"Dropped {dropped} from {BASELINE_FILE}, and kept {kept.total():,}."]


def _save(new: Baseline, job: Job) -> None:
    old = job.tree.get_even_if_ignored(BASELINE_FILE)
    write_file(job.scope.root, BASELINE_FILE, new.as_json().encode(), was=old.data if old else None)
