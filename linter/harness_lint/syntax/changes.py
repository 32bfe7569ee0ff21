"""Small changes to a document. Each has its edits to the text and, separately, the value that should result.

The engine can therefore parse the edited text, and check that the edits did that and nothing else.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from harness_lint.syntax.document import Document
from harness_lint.syntax.json_canonical import canonical, with_escapes_of
from harness_lint.syntax.text import Edit, Span, splice
from harness_lint.syntax.values import KeyPath, Table, Value, replaced, same, value_at

LARGEST_TABLE = 1000
"""Each change to a table holds a copy of it, so a table with more members than this gets no fix."""


class TextChange(NamedTuple):
    """Edits to layout, punctuation or prose. They change no value."""

    edits: Sequence[Edit]
    uncovers: Table | None = None
    """The values that a parser could not see before the edits."""
    drops_bom: bool = False


class StringChange(NamedTuple):
    """New text for a part of the string at these keys."""

    keys: KeyPath
    part: Span
    """The part's span in the string's value, not in its source text."""
    text: str

    def applied_to(self, string: str) -> str:
        return splice(string, [(self.part, self.text)])

    def edits_to(self, document: Document) -> Iterator[Edit]:
        string, holder = value_at(document.value, self.keys), document.value_span(self.keys)
        at = document.spelling_of(self.keys, self.part)
        # In YAML a bare string must not start with certain characters, and a quote would end a single-quoted
        # one.
        if at and at.start > holder.start and not (document.text[holder.start] == "'" and "'" in self.text):
            yield at, document.as_written_in(self.keys, self.text)
        else:
            yield holder, with_escapes_of(document.text, canonical(self.applied_to(string)))


class KeyChange(NamedTuple):
    """A new name for one key of the table at these keys."""

    keys: KeyPath
    old: str
    new: str

    def applied_to(self, table: Table) -> Table:
        return {self.new if key == self.old else key: value for key, value in table.items()}

    def edits_to(self, document: Document) -> Iterator[Edit]:
        keys = (*self.keys, self.old)
        for span in (document.key_span(keys), *document.node(keys).repeats):
            quote = document.text[span.start] if document.text[span.start] in "\"'" else ""
            yield span, quote + self.new + quote


class TableChange(NamedTuple):
    """New members for the table at these keys."""

    keys: KeyPath
    table: Table

    def applied_to(self, table: Table) -> Table:
        return self.table

    def edits_to(self, document: Document) -> Iterator[Edit]:
        yield _rendered(document, self.keys, self.table)


class ValueChange(NamedTuple):
    """A new scalar, or a new list of scalars, at these keys."""

    keys: KeyPath
    value: Value

    def applied_to(self, value: Value) -> Value:
        return self.value

    def edits_to(self, document: Document) -> Iterator[Edit]:
        if isinstance(self.value, list) or isinstance(value_at(document.value, self.keys), list):
            yield _rendered(document, self.keys, self.value)
        else:
            yield document.value_span(self.keys), canonical(self.value)


Change: TypeAlias = TextChange | StringChange | KeyChange | TableChange | ValueChange


def _rendered(document: Document, keys: KeyPath, value: Value) -> Edit:
    at, text = document.edit_for(keys, value)
    return at, with_escapes_of(document.text, text)


def leads_to(before: Value, changes: Sequence[Change], after: Value) -> bool:
    """Whether these changes, in document order, are the only differences between two values."""
    for change in reversed(changes):
        if not isinstance(change, TextChange):
            before = replaced(before, change.keys, change.applied_to(value_at(before, change.keys)))
        elif change.uncovers:
            before = change.uncovers
    # The syntax decides where a table's new member goes: in TOML, before the tables below it.
    adds_members = any(isinstance(change, TableChange) for change in changes)
    return bool(before == after) if adds_members else same(before, after)
