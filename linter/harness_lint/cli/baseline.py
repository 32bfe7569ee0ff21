"""`harness-lint baseline`."""

from collections import Counter

import click

from harness_lint.cli.given_files import config_finder, config_options
from harness_lint.cli.jobs import BROKEN, job_around, require_whole, status_of
from harness_lint.cli.streams import write_text
from harness_lint.engine.baseline import Baseline, entries_of
from harness_lint.engine.lint import Linter
from harness_lint.project.own_files import BASELINE_FILE
from harness_lint.reports.wording import counted
from harness_lint.tree.writing import write_file
from harness_lint_rules.secrets.secret_literal import secret_literal


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(exists=True, file_okay=False))
@config_options
def baseline(folder: str, config_file: str | None, isolated: bool) -> int:
    """Accept today's findings, so that only new ones are reported.

    This records the whole repository that DIR is in, and replaces any earlier baseline.
    """
    job, _ = job_around(folder, config_finder(config_file, isolated))
    root, linter = job.scope.root, Linter(job)
    if status_of(linter.result()) == BROKEN:
        return BROKEN
    require_whole(linter.job, "the baseline")
    recorded = Baseline(
        entry for each in linter.file_results for entry in entries_of(each.file, each.findings)
    )
    old = job.tree.get_even_if_ignored(BASELINE_FILE)
    write_file(root, BASELINE_FILE, recorded.as_json().encode(), was=old.data if old else None)

    counts = Counter(entry.code for entry in recorded.entries)
    total = counted(counts.total(), "finding")
    lines = [f"Recorded {total} in {BASELINE_FILE}. Commit it, and later runs hide them."]
    lines += [f"{count:7,} {code}" for code, count in counts.most_common()]
    if counts[secret_literal.code]:
        lines.append("A hidden secret has still leaked: `harness-lint --no-baseline` shows which to rotate.")
    write_text("".join(line + "\n" for line in lines))
    return 0
