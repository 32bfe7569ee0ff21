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
    """Harnesses that treat the file alike share a line."""
    titles: dict[tuple[str, bool], list[str]] = {}
    for harness, text in reasons:
        titles.setdefault((text, harness.id in in_use), []).append(harness.title)
    for (text, is_in_use), names in titles.items():
        yield f"{', '.join(names)}{'' if is_in_use else ' (not in use here)'}: {text}"
    if len({reason.harness for reason in reasons}) < len(HARNESSES):
        yield (
            f"No {'other ' if reasons else ''}harness looks at this path, or loads a file that refers to it."
        )
