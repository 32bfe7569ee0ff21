"""Read and write the pin of a harness's instructions and descriptions.

It is Markdown, with each text in a code fence.
"""

import re
from collections.abc import Iterable, Iterator

from harness_lint.context.part import Role
from harness_lint.context.pins.entry import (
    FORMAT,
    NOTICE,
    PinEntry,
    Pointer,
    UnreadablePinError,
    require_format,
)
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Span, code_fence_for, with_lf

_END = r"[ \t]*(?:\r?\n|\Z)"
_GAP = r"(?:[ \t\r\n]*\n)?"
_HEAD = regex(rf"<!-- {re.escape(NOTICE)} Format: (?P<format>\S+) -->{_END}{_GAP}(?:# .*{_END})?\s*")
_ENTRY = regex(
    rf"(?P<heading>## (?P<role>{'|'.join(role.value for role in Role if role.is_prose)}) "
    rf"(?:`(?P<name>[^`\n]+)` in )?`(?P<source>[^`\n]+)`){_END}{_GAP}"
    rf"(?P<notes>(?:- .*{_END}){{0,100000}}){_GAP}"
    rf"(?:Same as in `(?P<pin>[^`\n]+)`: (?P<label>.*`){_END}"
    rf"|(?P<fence>`{{3,}})text\r?\n(?P<text>(?s:.*?))\r?\n(?P=fence){_END})?\s*"
)


def write_context(title: str, entries: Iterable[PinEntry]) -> str:
    blocks = [f"<!-- {NOTICE} Format: {FORMAT} -->", f"# {title}"]
    for entry in entries:
        blocks += [f"## {entry.label}", "\n".join(f"- {note}" for note in entry.notes), _body(entry)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _body(entry: PinEntry) -> str:
    if entry.same_as:
        return f"Same as in `{entry.same_as.pin}`: {entry.same_as.label}"
    fence = code_fence_for(entry.text)
    return entry.text and f"{fence}text\n{entry.text}\n{fence}"


def read_context(source: Source) -> Iterator[PinEntry]:
    head = _HEAD.match(source.text)
    if not head:
        raise UnreadablePinError(source.lines.around(0), "it does not start as a pin does")
    require_format(head["format"], Span(*head.span("format")))
    done = head.end()
    while done < len(source.text):
        found = _ENTRY.match(source.text, done)
        if not found:
            raise UnreadablePinError(source.lines.around(done), "this line has no place in a pin")
        yield PinEntry(
            Role(found["role"]),
            found["name"] or "",
            found["source"],
            tuple(line[2:].rstrip() for line in found["notes"].split("\n") if line),
            with_lf(found["text"] or ""),
            Pointer(found["pin"], found["label"]) if found["pin"] else None,
            Span(*found.span("heading")),
        )
        done = found.end()
