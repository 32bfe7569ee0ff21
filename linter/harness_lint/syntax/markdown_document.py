"""Markdown files: the frontmatter is the value, and the body is carried along."""

import io
import re
import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from harness_lint.syntax.document import Document, Syntax
from harness_lint.syntax.faults import Fault, FaultKind
from harness_lint.syntax.frontmatter_reader import KEY_LINE, FrontmatterReader
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import START_OF_FILE, Lines, Span, joined, newline_of, splice
from harness_lint.syntax.values import Table, Value, same

if TYPE_CHECKING:
    from ruamel.yaml import YAML

OPENING_FENCE = regex(r"---[ \t]*\r?\n")
CLOSING_FENCE = regex(r"^---+[ \t]*\r?(?:\n|\Z)", re.MULTILINE)
_BEFORE_A_FENCE = regex(r"(?:\s|<!--(?:(?!-->).){0,2000}-->|#[^\n]*\n){1,50}(?=---)", re.DOTALL)
_TAB_AT_THE_MARGIN = regex(r"^\t(?=\t*[^\s#])", re.MULTILINE)
_SPACE_AFTER_A_FENCE = regex(r"(?<=^---)[ \t]+(?=\r?$)", re.MULTILINE)
_COMMENT_MARK = regex(r"(?<=\s)#")


class Unquoted(str):
    """A value to write without quotes, for frontmatter that is not read as YAML."""


class MarkdownDocument(Document):
    is_list = False
    """Whether the frontmatter is a YAML list, of which nothing is read."""
    is_unclosed = False
    non_yaml_keys: Sequence[str] = ()
    """The keys whose values are not YAML, and were taken as text."""
    is_plain_yaml = False
    """Whether even the strictest YAML parser reads the frontmatter as we do."""

    def __init__(self, text: str) -> None:
        super().__init__(text, {})
        opening = OPENING_FENCE.match(text)
        if not opening:
            if text.startswith("---\r") and KEY_LINE.match(text, 4):
                self._lose_it("its lines end in CR alone", "save the file with LF or CRLF")
            return
        if closing := CLOSING_FENCE.search(text, opening.end()):
            self._block = Span(opening.end(), closing.start())
            reader = FrontmatterReader(text, self._block)
            self.value, self._root, self.is_list = reader.table, reader.root, reader.is_list
            self.duplicates, self.skipped, self.non_yaml_keys = (
                reader.duplicates,
                reader.skipped,
                reader.non_yaml_keys,
            )
            self.is_plain_yaml = reader.is_yaml_table and not reader.duplicates
            self.has_frontmatter, self.body_start = True, closing.end()
        elif KEY_LINE.match(text, opening.end()):  # otherwise the dashes are a horizontal rule
            self._lose_it("it never closes", "add a line of --- after the last key")

    def _lose_it(self, cause: str, remedy: str) -> None:
        self.is_unclosed = True
        self.skipped = [Fault(FaultKind.FRONTMATTER, Span(0, 3), cause, remedy)]

    @cached_property
    def late(self) -> "MarkdownDocument | None":
        """Return the file from its frontmatter on, if blank lines, a comment or a title come before that."""
        before = None if self.has_frontmatter else _BEFORE_A_FENCE.match(self.text)
        rest = MarkdownDocument(self.text[before.end() :]) if before else None
        return rest if rest and rest.value and not rest.skipped else None

    @cached_property
    def comments(self) -> Sequence[Span]:
        lines = Lines(self.text[: self.body_start])
        marks = (mark.start() for mark in _COMMENT_MARK.finditer(self.text, 0, self.body_start))
        return joined(Span(at, lines.around(at).end) for at in marks if self.keys_at(at) is None)

    def render(self, value: Value) -> str:
        newline = newline_of(self.text)
        if not self.has_frontmatter:
            return f"---{newline}{self._lines(value)}---{newline}{self.text}" if value else self.text
        if self.text.startswith("{", self.root.span.start) and not same(self.value, value):
            return splice(self.text, [(self._block, self._lines(value))])
        edits = [self._edit(key, value) for key in self.value if not self._keeps(key, value)]
        added = {key: value[key] for key in value if key not in self.value}
        if added:
            edits.append((Span(self._block.end, self._block.end), self._lines(added)))
        return splice(self.text, sorted(edits))

    def _keeps(self, key: str, table: Table) -> bool:
        return key in table and same(self.value[key], table[key])

    def _edit(self, key: str, table: Table) -> tuple[Span, str]:
        """Rewrite or remove one entry. A comment after a rewritten value stays."""
        start = self.key_span((key,)).start
        end = start + len(self.text[start : self.value_span((key,)).end].rstrip())
        if key in table:
            return Span(start, end), self._lines({key: table[key]}).rstrip("\r\n")
        return Span(self.text.rfind("\n", 0, start) + 1, self.text.index("\n", end) + 1), ""

    def _lines(self, table: Table) -> str:
        return "".join(_entry(key, value) for key, value in table.items()).replace(
            "\n", newline_of(self.text)
        )


def tab_for_an_indent(document: Document) -> Fault | None:
    """Return a fault for a tab that indents frontmatter.

    YAML forbids it, though we and some harnesses accept it.
    """
    is_yaml = isinstance(document, MarkdownDocument) and document.is_plain_yaml
    tab = None if is_yaml else _TAB_AT_THE_MARGIN.search(document.text, 0, document.body_start)
    return tab and Fault(
        FaultKind.FRONTMATTER, Span(*tab.span()), "a tab for an indent", "indent with spaces"
    )


def space_after_a_fence(document: Document) -> Fault | None:
    found = _SPACE_AFTER_A_FENCE.search(document.text, 0, document.body_start)
    return found and Fault(
        FaultKind.FRONTMATTER, Span(*found.span()), "a space follows its ---", "delete the space"
    )


def no_frontmatter(document: Document) -> Fault | None:
    remedy = "start the file with a `name` and a `description` between two lines of ---"
    return (
        None
        if document.has_frontmatter
        else Fault(FaultKind.FRONTMATTER, START_OF_FILE, "there is none", remedy)
    )


def markdown_with(table: Table, body: str) -> str:
    """Return the text of a new file.

    If the body starts like frontmatter, empty frontmatter is put first so that it stays a body.
    """
    if not table and not OPENING_FENCE.match(body):
        return body
    lines = "".join(_entry(key, value) for key, value in table.items())
    return f"---\n{lines}---\n".replace("\n", newline_of(body)) + body


def _entry(key: str, value: Value) -> str:
    if isinstance(value, Unquoted):
        return f"{key}: {value}\n"
    stream = io.StringIO()
    try:
        _writer_of(threading.get_ident()).dump({key: value}, stream)
    except BaseException:
        _writer_of.cache_clear()  # it would take the next value for the rest of this one
        raise
    return stream.getvalue()


@lru_cache(maxsize=1)  # making one takes longer than using it
def _writer_of(thread: int) -> "YAML":
    from ruamel.yaml import YAML

    yaml = YAML()
    yaml.width = 1 << 30
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


MARKDOWN = Syntax(FaultKind.FRONTMATTER, MarkdownDocument)
