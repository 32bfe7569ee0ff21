"""Small changes to a document. Each gives its edits to the text and, apart from them, what it should mean.

Whoever applies one can therefore parse the result, and see that the edits did that and no more.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from harness_lint.syntax.document import Document
from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.text import Edit, Span, difference, splice
from harness_lint.syntax.values import KeyPath, Table, Value, replaced, value_at


class TextChange(NamedTuple):
    """Edits that leave every value as it is: layout, punctuation or prose."""

    edits: Sequence[Edit]


class StringChange(NamedTuple):
    """New text for a part of the string at these keys."""

    keys: KeyPath
    part: Span
    """Counted in the string's value, not in its spelling."""
    text: str

    def applied_to(self, string: str) -> str:
        return splice(string, [(self.part, self.text)])

    def edit(self, document: Document) -> Edit:
        string, holder = value_at(document.value, self.keys), document.value_span(self.keys)
        if document.text[holder.start] not in "\"'" and self.part.start == 0:
            return holder, canonical(self.applied_to(string))  # YAML minds how a bare string starts
        if at := document.spelling_of(self.keys, self.part):
            return at, document.spelt_in(self.keys, self.text)
        return holder, canonical(self.applied_to(string))


class KeyChange(NamedTuple):
    """A new name for one key of the table at these keys."""

    keys: KeyPath
    old: str
    new: str

    def applied_to(self, table: Table) -> Table:
        return {self.new if key == self.old else key: value for key, value in table.items()}

    def edit(self, document: Document) -> Edit:
        span = document.key_span((*self.keys, self.old))
        quote = document.text[span.start] if document.text[span.start] in "\"'" else ""
        return span, quote + self.new + quote


class TableChange(NamedTuple):
    """New members for the table at these keys."""

    keys: KeyPath
    table: Table

    def applied_to(self, table: Table) -> Table:
        return self.table

    def edit(self, document: Document) -> Edit:
        return difference(document.text, document.render(replaced(document.value, self.keys, self.table)))


Change: TypeAlias = TextChange | StringChange | KeyChange | TableChange


def meaning_after(value: Value, changes: Iterable[Change]) -> Value:
    for change in changes:
        if not isinstance(change, TextChange):
            value = replaced(value, change.keys, change.applied_to(value_at(value, change.keys)))
    return value
