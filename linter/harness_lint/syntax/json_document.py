"""JSON files, in the three dialects that harnesses read."""

from collections.abc import Sequence
from functools import cached_property, partial

from harness_lint.syntax.document import Document, Node, Syntax
from harness_lint.syntax.faults import Fault, FaultKind, Repair, UnreadableError
from harness_lint.syntax.json_canonical import canonical, with_escapes_of
from harness_lint.syntax.json_patch import patch
from harness_lint.syntax.json_reader import JsonDialect, JsonReader, read_plain
from harness_lint.syntax.text import START_OF_FILE, Edit, Span, difference, newline_of, splice
from harness_lint.syntax.values import KeyPath, Value, same, value_at


class JsonDocument(Document):
    def __init__(self, text: str, dialect: JsonDialect) -> None:
        self._reader = reader = JsonReader(text, dialect)
        try:
            plain = read_plain(text)
            value, root = reader.read() if plain is None else (plain, None)
        except UnreadableError as error:
            repair = _without_trailing_commas(text, dialect) if reader.trailing_commas else None
            raise UnreadableError(error.fault._replace(repair=repair)) from None
        super().__init__(text, value, root)
        self.duplicates = reader.duplicates
        self.body_start = len(text)
        self.keeps_layout = bool(reader.comments) or not text.strip()
        """Whether the file has no canonical form: it has comments, or it is empty."""
        if not isinstance(self.value, dict):
            start = self.root.span.start
            cause, remedy = "the top level is not an object", "put the settings inside { }"
            raise UnreadableError(Fault(FaultKind.JSON, Span(start, start + 1), cause, remedy))

    @property
    def comments(self) -> Sequence[Span]:
        return self._reader.comments

    def _locate(self) -> Node:
        return self._reader.read()[1]

    def render(self, value: Value) -> str:
        return self._normalized if same(value, self.value) else self._rendered(value)

    def _rendered(self, value: Value) -> str:
        newline = newline_of(self.text)
        if not self.keeps_layout:
            return with_escapes_of(self.text, self.as_new_file(value)).replace("\n", newline)
        if value and self.root.span == START_OF_FILE:  # the file holds comments at most
            return (self.text.rstrip() + newline).lstrip() + self.as_new_file(value).replace("\n", newline)
        return self.patched(value)

    def patched(self, value: Value) -> str:
        return splice(self.text, [(self.root.span, patch(self.text, self.root, self.value, value))])

    def edit_for(self, keys: KeyPath, value: Value) -> Edit:
        node = self.node(keys)
        at, text = difference(
            node.span.of(self.text), patch(self.text, node, value_at(self.value, keys), value)
        )
        return at.shifted(node.span.start), text

    def as_new_file(self, value: Value) -> str:
        return canonical(value) + "\n"

    def normalized(self) -> str:
        return self._normalized

    @cached_property
    def _normalized(self) -> str:
        return self._rendered(self.value)


def _without_trailing_commas(text: str, dialect: JsonDialect) -> Repair | None:
    """Return the edits that delete trailing commas, if nothing else is wrong with the text."""
    reader = JsonReader(text, dialect._replace(trailing_commas=True))
    try:
        value, _ = reader.read()
    except UnreadableError:
        return None
    edits = [(comma, "") for comma in reader.trailing_commas]
    return Repair(edits, value) if isinstance(value, dict) else None


def _syntax(dialect: JsonDialect) -> Syntax:
    return Syntax(FaultKind.JSON, partial(JsonDocument, dialect=dialect))


STRICT_JSON = _syntax(JsonDialect())
JSON_WITH_COMMENTS = _syntax(JsonDialect(comments=True))
JSON_WITH_COMMENTS_AND_TRAILING_COMMAS = _syntax(JsonDialect(comments=True, trailing_commas=True))
