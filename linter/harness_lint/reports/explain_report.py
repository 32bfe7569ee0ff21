"""The output of `harness-lint explain PATH`."""

from collections.abc import Collection, Iterator, Sequence

from harness_lint.context.explaining import Reason
from harness_lint.harnesses import HARNESSES
from harness_lint.reports.terminal import printable
from harness_lint.secrets.quoting import safe_name


def render_explanation(path: str, reasons: Sequence[Reason], in_use: Collection[str], remark: str) -> str:
    """`remark` says why the lint does not check the file, or is empty."""
    lines = [safe_name(path), *(f"  {line}" for line in (*_by_harness(reasons, in_use), remark) if line)]
    return "".join(printable(line) + "\n" for line in lines)


def _by_harness(reasons: Sequence[Reason], in_use: Collection[str]) -> Iterator[str]:
    for harness, text, _ in reasons:
        yield f"{harness.title}{'' if harness.id in in_use else ' (not in use here)'}: {text}"
    explained = {reason.harness for reason in reasons}
    if others := [harness.title for harness in HARNESSES.values() if harness not in explained]:
        why = "the harness does not look at this path, and none of its files refers to it"
        yield f"{', '.join(others)}: not loaded: {why}"
