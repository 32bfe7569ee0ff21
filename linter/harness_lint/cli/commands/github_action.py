"""What action.yml runs.

One lint produces the annotations, the job summary, the SARIF file and the outputs. A pull request also gets
a review.
"""

import os
import shlex
from pathlib import Path

import click

from harness_lint.cli.commands.review import THRESHOLDS, repository_of, review_since
from harness_lint.cli.given_files import linter_maker
from harness_lint.cli.jobs import BROKEN, codes_in, jobs_for, require_rules, status_of
from harness_lint.cli.output_file import refuse_to_overwrite, save
from harness_lint.cli.pull_request import base_of_pull_request, is_a_pull_request
from harness_lint.cli.streams import write_data
from harness_lint.engine.result import Result
from harness_lint.errors import RunError
from harness_lint.project.config_loader import require_known
from harness_lint.project.severity import Severity
from harness_lint.reports.github_report import log_message, render_github
from harness_lint.reports.markdown_report import render_markdown
from harness_lint.reports.markdown_text import escape
from harness_lint.reports.review_report import review_as_markdown, review_as_text, totals_of
from harness_lint.reports.sarif_report import render_sarif
from harness_lint.reports.wording import named_counts
from harness_lint.review.change import Effect
from harness_lint.secrets.masking import mask_found

_LARGEST_SUMMARY = 1 << 20


@click.command(hidden=True)
def github_action() -> int:
    """Run as the GitHub Action, which passes its inputs in environment variables."""
    os.chdir(_input("working-directory") or ".")
    if fail_on := _input("fail-on"):
        require_known([fail_on], [severity.value for severity in Severity], "severity", "fail-on")
    if threshold := _input("review-fail-on"):
        require_known([threshold], THRESHOLDS, "effect", "review-fail-on")
    codes = {name: codes_in([_input(name)]) for name in ("select", "ignore")}
    jobs = jobs_for(
        [path for line in _input("paths").splitlines() for path in _paths_in(line.strip())] or ["."],
        select=codes["select"],
        ignore=codes["ignore"],
        fail_on=fail_on,
        for_a_forge=True,
    )
    require_rules(jobs, codes)
    linters = list(map(linter_maker(jobs, _input("enforce") or None), jobs))
    if sarif_file := _input("sarif-file"):
        refuse_to_overwrite(sarif_file, "sarif-file", jobs, given=[_input("enforce")])
    result = Result.joined([linter.result() for linter in linters])

    write_data(render_github(result))
    summary, review_status = _review(jobs[0].scope.root, threshold) if is_a_pull_request() else ("", 0)
    summary += render_markdown(result, max_bytes=_LARGEST_SUMMARY - len(summary.encode()))
    _append_to("GITHUB_STEP_SUMMARY", summary)
    outputs = {name: str(count) for name, count in named_counts(result.findings).items()}
    if sarif_file:
        path = Path(os.path.realpath(sarif_file))
        path.parent.mkdir(parents=True, exist_ok=True)
        save(render_sarif(result), path)
        outputs["sarif-file"] = str(path)
    end = os.urandom(16).hex()  # a random delimiter, so that no value can add an output
    _append_to(
        "GITHUB_OUTPUT", "".join(f"{name}<<{end}\n{value}\n{end}\n" for name, value in outputs.items())
    )
    return max(status_of(result), review_status)


def _review(linted: Path, threshold: str) -> tuple[str, int]:
    """Print the review. Return it as Markdown, with the exit status that it asks for."""
    here = Path.cwd().resolve()
    try:
        root = repository_of(linted)
        base = base_of_pull_request(root, _input("token"))
        review = review_since(base, root, here if here.is_relative_to(root) else root)
    except RunError as error:
        # A workflow that asks only for the lint must not fail for want of a base.
        sentence = mask_found(f"This pull request was not reviewed: {error}")
        write_data(log_message(Severity.ERROR if threshold else Severity.WARNING, sentence))
        return f"**{escape(sentence)}**\n\n", BROKEN if threshold else 0
    write_data("\n" + review_as_text(review))
    fails = bool(threshold) and review.reaches(Effect(threshold))
    if fails:
        write_data(log_message(Severity.ERROR, f"{totals_of(review)} The job summary lists the changes."))
    return review_as_markdown(review, max_bytes=_LARGEST_SUMMARY // 2) + "\n", int(fails)


def _input(name: str) -> str:
    return os.environ.get("INPUT_" + name.upper().replace("-", "_"), "").strip()


def _paths_in(line: str) -> list[str]:
    """Split a line of the `paths` input into words only if it is no path itself and every word is one."""
    try:
        words = shlex.split(line)
    except ValueError:
        return [line]
    return words if not os.path.lexists(line) and all(map(os.path.lexists, words)) else [line]


def _append_to(variable: str, text: str) -> None:
    if name := os.environ.get(variable):
        with Path(name).open("ab") as file:
            file.write(text.encode(errors="surrogateescape"))
