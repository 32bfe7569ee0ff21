"""The output of `harness-lint context`."""

from collections.abc import Iterator, Sequence

from harness_lint.context.part import ContextPart, Role, flattened
from harness_lint.reports.terminal import printable
from harness_lint.reports.wording import counted
from harness_lint.secrets.quoting import safe_name

_MARK = "==>"
_SHOWN_BY_THE_PINS_ONLY = (Role.HOOK, Role.PERMISSIONS, Role.TOOL_LIST, Role.SETTING)


def render_context(title: str, parts: Sequence[ContextPart], *, has_home: bool) -> str:
    shown = [part for part in parts if part.role not in _SHOWN_BY_THE_PINS_ONLY]
    size = counted(sum(part.size for part in flattened(shown)), "byte")
    total = f"{size} from this repository{' and your own files' * has_home}."
    lines = [title, *(line for part in shown for line in _lines(part)), "", total]
    return "".join(printable(line, tab="\t") + "\n" for line in lines)


def _lines(part: ContextPart) -> Iterator[str]:
    yield from ("", _heading(part))
    waiting = list(part.imports)
    text = part.launch if part.role is Role.SERVER else part.text
    for number, line in enumerate(text.split("\n") if text else (), start=part.line):
        if waiting and waiting[0].after is not None and waiting[0].after < number:
            while waiting and (waiting[0].after or 0) < number:
                yield from _lines(waiting.pop(0).part)
            yield from ("", f"{_MARK} {safe_name(part.path)} goes on")
        yield "\\" * line.startswith(_MARK) + line
    for each in waiting:
        yield from _lines(each.part)


def _heading(part: ContextPart) -> str:
    place = f"{part.name}, {safe_name(part.path)}:{part.line}" if part.name else safe_name(part.path)
    if part.loss:
        return f"{_MARK} [not given] {part.role.value} {place}: {'; '.join([part.loss, *part.notes])}"
    size = "size known only once it runs" if part.role is Role.SERVER else counted(part.size, "byte")
    size += f" of {part.size + part.dropped:,}" if part.dropped else ""
    return f"{_MARK} {part.role.value} {place} ({'; '.join([size, *part.notes])})"
