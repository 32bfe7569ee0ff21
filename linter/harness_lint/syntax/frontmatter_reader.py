"""Frontmatter as harnesses read it: as YAML if it is YAML, and otherwise one key at a time."""

import re
from collections.abc import Iterator

from harness_lint.syntax.document import Duplicate, Node
from harness_lint.syntax.faults import Fault, FaultKind, common_mistake_at
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span
from harness_lint.syntax.values import Table, Value
from harness_lint.syntax.yaml_reader import NotYamlError, Yaml, read_yaml

KEY_LINE = regex(r"([\w$][\w.$-]*)[ \t]*:[ \t]*")
# Any line without an indent starts a new entry, unless it is a comment or an item of a list.
_ENTRY_START = regex(r"^(?![\s#]|-\s|\Z)", re.MULTILINE)
_MAY_BE_YAML = regex(r"[\s#]|[^\n]*:")
_INDENT = regex(r"^[ \t]+", re.MULTILINE)
_COMMENT_LINE = regex(r"^#", re.MULTILINE)


class FrontmatterReader:
    """Reads the block between the fences."""

    def __init__(self, text: str, block: Span) -> None:
        self.table: Table = {}
        self.root = Node(block)
        self.duplicates: list[Duplicate] = []
        self.skipped: list[Fault] = []
        self.non_yaml_keys: list[str] = []
        """The keys whose values are not YAML, and were taken as text."""
        self.is_list = False
        self.is_yaml_table = False
        self._text = text
        try:
            whole = read_yaml(block.of(text), block.start)
        except NotYamlError:
            self._read_entries(block)
            return
        if isinstance(whole.value, dict):
            self.table, self.root, self.duplicates = whole
            self.is_yaml_table = True
        elif isinstance(whole.value, list):
            self.is_list = True
            self._skip(whole.node.span.start, "a list where keys are expected", "write `key: value` lines")
        elif whole.value is not None:
            self._read_entries(block)

    def _read_entries(self, block: Span) -> None:
        for entry in self._entries(block):
            key = KEY_LINE.match(self._text, *entry)
            if not key and not _MAY_BE_YAML.match(self._text, *entry):
                self._read_as_text(entry, key, entry.start)
                continue
            try:
                yaml = self._read_as_yaml(entry)
            except NotYamlError as error:
                self._read_as_text(entry, key, min(error.offset, entry.end - 1))
                continue
            if isinstance(yaml.value, dict):
                self.duplicates += yaml.duplicates
                for name, value in yaml.value.items():
                    self._add(name, value, yaml.node.children[name])
            elif yaml.value is not None:
                self._read_as_text(entry, key, entry.start)
        if self.skipped:
            # A description has run over several lines, so what looks like a repeated key (`user:`) is more of
            # its text.
            self.duplicates = []

    def _entries(self, block: Span) -> Iterator[Span]:
        starts = sorted(
            {block.start, *(match.start() for match in _ENTRY_START.finditer(self._text, *block))}
        )
        return map(Span, starts, [*starts[1:], block.end])

    def _read_as_yaml(self, entry: Span) -> Yaml:
        # One space for each tab keeps the offsets.
        text = _INDENT.sub(lambda indent: " " * len(indent[0]), entry.of(self._text))
        return read_yaml(text, entry.start)

    def _read_as_text(self, entry: Span, key: re.Match[str] | None, fault_at: int) -> None:
        """Take what follows the key as one string: `globs: *.sql`, `description: Use when: ...`."""
        if not key:
            remedy = "indent it under its key, and start a text of several lines with `key: |`"
            self._skip(entry.start, "a line that is not `key: value`", remedy)
        elif self._text[key.end()] in "\r\n":
            remedy = "check the indent, and quote a value that holds `: ` or starts with a symbol"
            self._skip(fault_at, "a nested value that is not YAML", remedy)
        else:
            comment = _COMMENT_LINE.search(self._text, key.end(), entry.end)
            spelling = self._text[key.end() : comment.start() if comment else entry.end].rstrip()
            node = Node(Span(key.end(), key.end() + len(spelling)), key=Span(*key.span(1)))
            self._add(key[1], " ".join(line.strip() for line in spelling.split("\n")), node)
            self.non_yaml_keys.append(key[1])

    def _add(self, name: str, value: Value, node: Node) -> None:
        self.table[name] = value
        self.duplicates += self.root.put(name, node)

    def _skip(self, offset: int, cause: str, remedy: str) -> None:
        fault = Fault(FaultKind.FRONTMATTER, Span(offset, offset + 1), cause, remedy)
        self.skipped.append(common_mistake_at(self._text, offset, FaultKind.FRONTMATTER) or fault)
