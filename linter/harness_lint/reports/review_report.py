"""A review as text, Markdown and JSON."""

from collections import Counter
from itertools import groupby

from harness_lint.reports.json_report import json_text
from harness_lint.reports.markdown_text import escape
from harness_lint.reports.terminal import DIFF_COLOURS, painter, printable
from harness_lint.reports.wording import counted
from harness_lint.review.change import Area, Change, Effect, Review
from harness_lint.syntax.text import code_fence_for

FORMAT = "harness-lint-review/1"

_AREAS = {
    Area.RUNS: "What runs",
    Area.ALLOWED: "What is allowed",
    Area.HIDDEN: "What is hidden from harness-lint",
    Area.TOLD: "What the model is told, and other settings",
}
_COLOURS = {Effect.WIDENED: "1;31", Effect.CHANGED: "1;33", Effect.NARROWED: "1;32"}
_ONLY_FACTS = "This lists facts. It does not tell whether they are safe."
_CUT = "\n**The review is cut here**, with {count} left. `harness-lint review` gives it all.\n"


def review_as_text(review: Review, *, colour: bool = False) -> str:
    paint, blocks = painter(colour=colour), []
    for heading, changes in groupby(review.changes, lambda each: _heading(each, review)):
        blocks += [] if review.base else [paint("1", f"{heading}:")]
        for change in changes:
            effect = paint(_COLOURS[change.effect], change.effect.value) + ": " if review.base else ""
            lines = [effect + printable(change.message), f" --> {printable(_place(change))}"]
            for line in change.diff:
                sign = line[0] if review.base else "|"
                lines.append(paint(DIFF_COLOURS.get(sign, "0"), printable(f"   {sign} {line[1:]}")).rstrip())
            blocks.append("\n".join(lines))
    return "\n\n".join([*blocks, paint("1", totals_of(review))]) + "\n"


def review_as_markdown(review: Review, *, max_bytes: int | None = None) -> str:
    """With `max_bytes`, the narrowest changes are left out, and the text says so."""
    blocks = [f"# harness-lint review\n\n{totals_of(review)}\n"]
    size, heading = len(blocks[0]) + len(_CUT) * 2, ""
    for index, change in enumerate(review.changes):
        previous, heading = heading, _heading(change, review)
        block = f"\n## {heading}\n" * (heading != previous) + _item(change, review)
        size += len(block.encode())
        if max_bytes is not None and size > max_bytes:
            blocks.append(_CUT.format(count=counted(len(review.changes) - index, "change")))
            break
        blocks.append(block)
    return "".join(blocks)


def review_as_json(review: Review) -> str:
    counts = Counter(each.effect for each in review.changes)
    changes = [
        {
            "effect": each.effect.value,
            "area": each.area.value,
            "path": each.path,
            "line": each.line,
            "inBase": each.is_in_base,
            "message": each.message,
            "diff": list(each.diff),
        }
        for each in review.changes
    ]
    summary = {effect.value: counts[effect] for effect in Effect}
    return json_text({"format": FORMAT, "base": review.base, "changes": changes, "summary": summary})


def totals_of(review: Review) -> str:
    if not review.base:
        return f"Listed {counted(len(review.changes), 'entry', 'entries')}. {_ONLY_FACTS}"
    counts = Counter(each.effect for each in review.changes)
    said = ", ".join(f"{counts[effect]:,} {effect.value}" for effect in Effect if counts[effect])
    return (
        f"Compared with {review.base[:12]}: {said or 'no change to what an agent runs, may do or is told'}."
    )


def _heading(change: Change, review: Review) -> str:
    return change.effect.value.title() if review.base else _AREAS[change.area]


def _place(change: Change) -> str:
    return f"{change.path}:{change.line}{' in the base' * change.is_in_base}"


def _item(change: Change, review: Review) -> str:
    """Reviewed text stands only in code spans and code blocks, where not even a URL becomes a link."""
    parts = change.message.split("`")
    message = "".join(f"`{part}`" if index % 2 else escape(part) for index, part in enumerate(parts))
    lines = [f"- `{change.path}:{change.line}`{' in the base' * change.is_in_base}: {message}"]
    if change.diff:
        fence = code_fence_for("\n".join(change.diff))
        shown = [f"{line[0]} {line[1:]}" if review.base else line[1:] for line in change.diff]
        lines += ["", *(f"  {each}" for each in (fence + ("diff" if review.base else "text"), *shown, fence))]
    return "\n" + "\n".join(lines) + "\n"
