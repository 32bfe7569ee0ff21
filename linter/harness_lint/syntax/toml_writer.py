"""Write TOML. tomlkit is slow to import, so only a change needs this module.

tomlkit takes a comment for a part of the table above it. Whole tables are therefore renamed, removed and
added as text, and tomlkit does the rest.
"""

from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import String, StringType, Trivia

from harness_lint.syntax.text import Edit, Span, newline_of
from harness_lint.syntax.values import Table, Value, origins_of, placed, same

if TYPE_CHECKING:
    from harness_lint.syntax.toml_document import TomlDocument


def as_new_file(table: Table) -> str:
    """Write a new text, without empty tables and without a header for a table that holds only tables."""
    return updated("", {}, without_emptied(None, table))


def without_emptied(old: Value, new: Table) -> Table:
    """Return the new table without the empty tables that the old one did not have."""
    kept = {}
    for key, value in new.items():
        before = old.get(key) if isinstance(old, dict) else None
        value = without_emptied(before, value) if isinstance(value, dict) else value
        if value != {} or before == {}:
            kept[key] = value
    return kept


def table_edits(
    document: "TomlDocument", old: Table, new: Table, keys: tuple[str, ...] = ()
) -> Iterator[Edit]:
    """The edits that rename, remove and add whole tables."""
    text = document.text
    if keys and text.startswith("{", document.value_span(keys).start):
        return
    origins = origins_of(old, new)
    for key in old.keys() - origins.values():
        if isinstance(old[key], dict):
            yield from ((_with_gap(text, lines), "") for lines in document.lines_of((*keys, key)))
    holds_only_tables = not keys or all(isinstance(value, dict) for value in new.values())
    added = {}
    for key, value in new.items():
        origin = origins.get(key)
        if origin is None and isinstance(value, dict) and holds_only_tables:
            added[key] = value
        elif isinstance(origin, str) and isinstance(value, dict) and isinstance(old[origin], dict):
            at = (*keys, origin)
            for span in (document.key_span(at), *document.node(at).repeats) if origin != key else ():
                yield span, tomlkit.key(key).as_string()
            yield from table_edits(document, old[origin], value, at)
    if added:
        yield _appended(text, keys, added)


def updated(text: str, old: Table, new: Table) -> str:
    """Update the text to the new value.

    It is returned unchanged if tomlkit, whose limits are tighter than ours, cannot read it.
    """
    try:
        document = tomlkit.parse(text.replace("\r\n", "\n"))
    except TOMLKitError:
        return text
    _update(document, old, new)
    return tomlkit.dumps(document).replace("\n", newline_of(text))


def _with_gap(text: str, lines: Span) -> Span:
    """Extend the lines over the white space after them, up to the next line that has text."""
    next_word = len(text) - len(text[lines.end :].lstrip())
    return Span(lines.start, max(text.rfind("\n", lines.end, next_word) + 1, lines.end))


def _appended(text: str, keys: tuple[str, ...], tables: Table) -> Edit:
    tables = placed({}, keys, tables) if keys else tables
    end = text.replace("\r\n", "\n")[-2:]
    gap = "" if not text or end == "\n\n" else "\n" if end.endswith("\n") else "\n\n"
    return Span(len(text), len(text)), (gap + as_new_file(tables)).replace("\n", newline_of(text))


def _update(target: MutableMapping[str, Value], old: Table, new: Table) -> None:
    for key in old:
        if key not in new:
            del target[key]
    for key, value in new.items():
        if isinstance(old.get(key), dict) and isinstance(value, dict) and value:
            _update(target[key], old[key], value)
        elif key not in old or not same(old[key], value):
            target[key] = _legible(value)


def _legible(value: Value) -> Value:
    """Make a text of several lines start on its own line. TOML drops that first line break."""
    if not isinstance(value, str) or "\n" not in value or "\r" in value:
        return value
    spelling = tomlkit.string(f" {value}", multiline=True).as_string().removeprefix('""" ')
    return String(StringType.MLB, value, "\n" + spelling.removesuffix('"""'), Trivia())
