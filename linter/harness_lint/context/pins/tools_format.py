"""Read and write the pin of a harness's MCP servers, hooks, permissions and settings that run code.

It is JSON, and may be reformatted.
"""

import json
from collections.abc import Iterable, Iterator

from harness_lint.context.part import Role, json_lines
from harness_lint.context.pins.entry import (
    FORMAT,
    NOTICE,
    PinEntry,
    Pointer,
    UnreadablePinError,
    require_format,
)
from harness_lint.spec.schema import TABLE_OF_TEXT, TEXT, TEXTS
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Span
from harness_lint.syntax.values import Table, Value

_LISTS = {
    Role.SERVER: "servers",
    Role.HOOK: "hooks",
    Role.PERMISSIONS: "permissions",
    Role.TOOL_LIST: "agents",
    Role.SETTING: "settings",
}
_OPTIONAL = _LISTS[Role.SETTING]
_KINDS = {"name": TEXT, "source": TEXT, "notes": TEXTS, "sameAs": TABLE_OF_TEXT}


def write_tools(title: str, entries: Iterable[PinEntry]) -> str:
    lists: dict[str, list[Table]] = {key: [] for key in _LISTS.values() if key != _OPTIONAL}
    for entry in entries:
        pointer = entry.same_as and entry.same_as._asdict()
        about = {"name": entry.name, "source": entry.source, "notes": entry.notes, "sameAs": pointer}
        value = {"value": json.loads(entry.text)} if entry.text else {}
        member = {key: each for key, each in about.items() if each} | value
        lists.setdefault(_LISTS[entry.role], []).append(member)
    return json_lines({"$comment": NOTICE, "format": FORMAT, "title": title, **lists}) + "\n"


def read_tools(source: Source) -> Iterator[PinEntry]:
    """Parse and validate the pin without pydantic, which is too slow to import on every commit."""
    document = source.parse(STRICT_JSON)
    if isinstance(document, Fault):
        raise UnreadablePinError(document.span, document.cause)
    require_format(document.value.get("format"), document.key_span(("format",)))
    for role, key in _LISTS.items():
        if not isinstance(members := document.value.get(key, [] if key == _OPTIONAL else None), list):
            raise UnreadablePinError(document.key_span((key,)), f'it has no list under "{key}"')
        for index, member in enumerate(members):
            yield _entry(role, member, document.key_span((key, index, "source")))


def _entry(role: Role, member: Value, at: Span) -> PinEntry:
    if not (
        isinstance(member, dict)
        and "source" in member
        and all(kind.fits(member[key]) for key, kind in _KINDS.items() if key in member)
        and sorted(member.get("sameAs", Pointer._fields)) == sorted(Pointer._fields)
    ):
        raise UnreadablePinError(at, "this entry has no place in a pin")
    text = json_lines(member["value"]) if "value" in member else ""
    pointer = Pointer(**member["sameAs"]) if "sameAs" in member else None
    return PinEntry(
        role, member.get("name", ""), member["source"], tuple(member.get("notes", ())), text, pointer, at
    )
