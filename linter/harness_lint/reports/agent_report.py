"""What the agent hook says to the model."""

from collections.abc import Sequence
from itertools import accumulate

from harness_lint.engine.result import Finding
from harness_lint.project.severity import WORST_FIRST
from harness_lint.reports.concise_report import concise_line
from harness_lint.reports.wording import counted, other_places

_MOST_CHARACTERS = 8000  # a harness cuts a longer answer


def render_for_the_agent(findings: Sequence[Finding]) -> str:
    in_order = sorted(findings, key=lambda each: WORST_FIRST.index(each.severity))
    lines = [concise_line(each, also="".join(other_places(each))) for each in in_order]
    sizes = accumulate(len(line) + 1 for line in lines)
    shown = [line for line, size in zip(lines, sizes, strict=True) if size <= _MOST_CHARACTERS]
    more = len(lines) - len(shown)
    return "\n".join(
        [
            f"Your edit was saved, but harness-lint has {counted(len(lines), 'finding')} in what you edited:",
            *shown,
            *[f"Run `harness-lint` to see {more:,} more."] * bool(more),
            "Correct those that your edit caused. Tell the user of any other, and of any secret.",
        ]
    )
