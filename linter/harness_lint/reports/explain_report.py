"""The output of `harness-lint explain PATH`."""

from collections.abc import Collection, Iterator, Sequence

from harness_lint.context.explaining import Reason
from harness_lint.harnesses import HARNESSES
from harness_lint.reports.terminal import printable
from harness_lint.secrets.quoting import safe_name

_NO_WAY_TO_IT = "not loaded: the harness does not look at this path, and none of its files refers to it"


def render_explanation(path: str, reasons: Sequence[Reason], in_use: Collection[str], remark: str) -> str:
    """`remark` says why the lint does not check the file, or is empty."""
    lines = [safe_name(path), *(f"  {line}" for line in (*_by_harness(reasons, in_use), remark) if line)]
    return "".join(printable(line) + "\n" for line in lines)


def _by_harness(reasons: Sequence[Reason], in_use: Collection[str]) -> Iterator[str]:
    """Harnesses that treat the file alike share a line."""
    explained = {reason.harness for reason in reasons}
    others = [Reason(harness, _NO_WAY_TO_IT) for harness in HARNESSES.values() if harness not in explained]
    titles: dict[tuple[str, bool], list[str]] = {}
    for harness, text in (*reasons, *others):
        is_unused = harness in explained and harness.id not in in_use
        titles.setdefault((text, is_unused), []).append(harness.title)
    for (text, is_unused), names in titles.items():
        yield f"{', '.join(names)}{' (not in use here)' if is_unused else ''}: {text}"
