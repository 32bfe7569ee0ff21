"""TOML files: tomli reads them, and tomlkit writes a change. Each is imported only when it is needed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile

from harness_lint.syntax.document import Document, Node, Syntax
from harness_lint.syntax.faults import (
    MAX_DEPTH,
    MAX_SETTING,
    MAX_VALUES,
    Fault,
    FaultKind,
    UnreadableError,
    common_mistake_at,
    too_deep,
    too_long,
    too_many,
)
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Edit, Lines, Span, joined, newline_of, splice
from harness_lint.syntax.values import (
    KeyPath,
    Table,
    Value,
    is_deeper,
    levels,
    placed,
    same,
    strings,
    value_at,
)

_BLANK_OR_COMMENT_LINES = regex(r"[ \t\r\n]*(?:#[^\n]*\n[ \t\r\n]*)*")
# tomli takes some hundred bytes of memory for each digit.
_ENDLESS_NUMBER = regex(rf"(?<![\w.])[0-9][\w.]{{{MAX_SETTING}}}")
_ANY_ESCAPE = regex(r"\\(.)")
_TWICE = ("a key or a table that is defined twice", "merge the two, or delete one")
_ESCAPE = ("a backslash that starts no escape", "write it as \\\\, or put the string in single quotes")
_UNCLOSED = ("a string that does not close", "add the closing quote")
# tomli's messages may quote the file, so each is recognized by its start and replaced with our own words.
_CAUSES = {
    "Cannot": _TWICE,
    "Duplicate": _TWICE,
    "Unescaped": _ESCAPE,
    "Invalid hex": _ESCAPE,
    "Escaped character": _ESCAPE,
    "Unterminated": _UNCLOSED,
    "Illegal character '\\n'": _UNCLOSED,
    "Found invalid character '\\n'": _UNCLOSED,
    "Expected \"'": _UNCLOSED,
    "Illegal character": ("a control character", "delete it, or write it as an escape"),
    "Found invalid character": ("a control character", "delete it"),
    "Invalid value": ("something that is not a value", "put text in quotes"),
    "Invalid date": ("a date that does not exist", "correct it, or put it in quotes"),
    "Expected '='": ("a key with no = after it", "write key = value, and quote a key that holds spaces"),
    "Expected ']": ("a table header that does not close", "close it, and quote a name that holds spaces"),
    "Expected newline": ("text after the end of a value", "give each key a line of its own"),
    "Unclosed": ("a missing comma or closing bracket", "put a , between the items, and close the bracket"),
}
_OTHER_CAUSE = ("a line that is neither a key nor a table", "write key = value, or start a comment with #")


class TomlDocument(Document):
    def __init__(self, text: str) -> None:
        super().__init__(text, _read(text))
        self.body_start = len(text)

    def _locate(self) -> Node:
        from harness_lint.syntax.toml_locator import locate

        return locate(self.text)

    @cached_property
    def comments(self) -> Sequence[Span]:
        from harness_lint.syntax.toml_locator import comments_of

        return comments_of(self.text)

    def extent(self, keys: KeyPath) -> list[Span]:
        """Return the spans of a member. For a table under a header, other tables may lie between them."""
        node = self.node(keys)
        is_one_stretch = not node.children or self.text.startswith("{", node.span.start)
        return super().extent(keys) if is_one_stretch else self.lines_of(keys)

    def lines_of(self, keys: KeyPath) -> list[Span]:
        """Return the runs of whole lines that hold a member, with the comments between them."""
        runs: list[Span] = []
        for line in joined(map(self._whole_lines, _descent(self.node(keys)))):
            if runs and _BLANK_OR_COMMENT_LINES.fullmatch(self.text, runs[-1].end, line.start):
                line = Span(runs.pop().start, line.end)
            runs.append(line)
        return runs

    def _whole_lines(self, node: Node) -> Span:
        return Span(self._lines.around(node.span.start).start, self._lines.around(node.span.end).end)

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.text)

    def render(self, value: Value) -> str:
        # Among dotted keys tomlkit can put a member in the wrong table. Values matter more than layout.
        text = self._edited(value)
        return self.as_new_file(value) if text is None else text

    def patched(self, value: Value) -> str:
        text = self._edited(value)
        return self.text if text is None else text

    def edit_for(self, keys: KeyPath, value: Value) -> Edit:
        """tomlkit is slow, so it gets only the lines of the nearest table that has a header."""
        names = tuple(map(str, takewhile(lambda key: isinstance(key, str), keys)))
        for outer in (names[:length] for length in range(len(names), 0, -1)):
            lines = self.lines_of(outer)
            start, end = lines[0].start, self.text.find("\n", lines[-1].end) + 1 or len(self.text)
            with suppress(UnreadableError):
                part = TomlDocument(self.text[start:end])
                if part.value == placed({}, outer, value_at(self.value, outer)):
                    at, text = Document.edit_for(part, keys, value)
                    return at.shifted(start), text
        return super().edit_for(keys, value)

    def _edited(self, value: Value) -> str | None:
        if same(self.value, value):
            return self.text
        from harness_lint.syntax import toml_writer

        value = toml_writer.without_emptied(self.value, value)
        with suppress(UnreadableError):
            text = splice(self.text, sorted(toml_writer.table_edits(self, self.value, value)))
            text = (
                text.rstrip() + (self.text[len(self.text.rstrip()) :] or newline_of(text)) if value else text
            )
            if (halfway := _read(text)) == value:
                return text
            text = toml_writer.updated(text, halfway, value)
            if _read(text) == value:
                return text
        return None

    def as_new_file(self, value: Value) -> str:
        from harness_lint.syntax import toml_writer

        return toml_writer.as_new_file(value)


def escape_of_toml_1_1(document: Document) -> Fault | None:
    """Return a fault for `\\e` or `\\x`, which a parser of TOML 1.0 does not know."""
    for keys, _ in strings(document.value) if "\\e" in document.text or "\\x" in document.text else ():
        span = document.value_span(keys)
        for escape in _ANY_ESCAPE.finditer(document.text, *span) if document.text[span.start] == '"' else ():
            if escape[1] in "ex":
                return Fault(FaultKind.TOML, Span(escape.start(), escape.start() + 1), *_ESCAPE)
    return None


def _descent(node: Node) -> Iterator[Node]:
    """Yield the node, and the nodes below it that are written outside its own span."""
    yield node
    for child in node.children.values():
        if not node.span.holds(child.span):
            yield from _descent(child)


def _read(text: str) -> Table:
    import tomli

    if len(text) > MAX_SETTING and (number := _ENDLESS_NUMBER.search(text)):
        raise UnreadableError(too_long(Span(*number.span())))
    try:
        table = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise UnreadableError(_fault(text, error.msg, error.lineno, error.colno)) from None
    except RecursionError:
        raise too_deep(0) from None
    except ValueError:
        cause, remedy = "a number with thousands of digits", "put it in quotes"
        raise UnreadableError(Fault(FaultKind.TOML, Span(0, 0), cause, remedy)) from None
    if is_deeper(table, MAX_DEPTH):
        raise too_deep(0)
    if sum(len(each) for level in levels(table) for each in level) >= MAX_VALUES:
        raise too_many()
    return table


def _fault(text: str, message: str, line: int, column: int) -> Fault:
    # tomli counts its offset in a copy without carriage returns, but its line and column are right for both.
    line_start = sum(len(earlier) + 1 for earlier in text.split("\n")[: line - 1])
    at = line_start + column - 1
    words = next((words for start, words in _CAUSES.items() if message.startswith(start)), _OTHER_CAUSE)
    if words is _ESCAPE:
        at = text.rfind("\\", 0, at)
    elif words is _TWICE:
        at = line_start
    at = max(min(at, len(text.rstrip()) - 1), 0)
    if text.startswith("\r", at) and not text.startswith("\r\n", at):
        cause, remedy = "a line that ends in CR alone", "save the file with LF or CRLF"
        return Fault(FaultKind.TOML, Span(at, at + 1), cause, remedy, former_cause=words[0])
    return common_mistake_at(text, at, FaultKind.TOML) or Fault(FaultKind.TOML, Span(at, at + 1), *words)


TOML = Syntax(FaultKind.TOML, TomlDocument)
