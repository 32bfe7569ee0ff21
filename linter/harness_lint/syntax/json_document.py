"""JSON files, in the three dialects that harnesses read."""

from functools import cached_property, partial

from harness_lint.syntax.document import Document, Syntax
from harness_lint.syntax.faults import Fault, FaultKind, UnreadableError
from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.json_patch import patch
from harness_lint.syntax.json_reader import JsonDialect, JsonReader
from harness_lint.syntax.text import Span, newline_of
from harness_lint.syntax.values import Value


class JsonDocument(Document):
    def __init__(self, text: str, dialect: JsonDialect) -> None:
        reader = JsonReader(text, dialect)
        super().__init__(text, *reader.read())
        self.duplicates = reader.duplicates
        self.body_start = len(text)
        self.keeps_layout = reader.has_comments or not text.strip()
        """Whether the file has no canonical form: it has comments, or it is empty."""
        if not isinstance(self.value, dict):
            start = self.root.span.start
            cause, remedy = "the top level is not an object", "put the settings inside { }"
            raise UnreadableError(Fault(FaultKind.JSON, Span(start, start + 1), cause, remedy))

    def render(self, value: Value) -> str:
        if self.keeps_layout:
            return patch(self.text, self.root, self.value, value)
        newline = newline_of(self.text)
        return canonical(value, newline) + newline

    def normalized(self) -> str:
        return self._normalized

    @cached_property
    def _normalized(self) -> str:
        return self.render(self.value)


def _syntax(dialect: JsonDialect) -> Syntax:
    return Syntax(FaultKind.JSON, partial(JsonDocument, dialect=dialect))


STRICT_JSON = _syntax(JsonDialect())
JSON_WITH_COMMENTS = _syntax(JsonDialect(comments=True))
JSON_WITH_COMMENTS_AND_TRAILING_COMMAS = _syntax(JsonDialect(comments=True, trailing_commas=True))
