"""Find the shell commands that a harness runs when it expands a skill or a command, such as !`git status`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.entry_format import EntryFormat
from harness_lint.formats.file_format import FileFormat
from harness_lint.formats.named_section import EntrySection
from harness_lint.syntax.document import Document
from harness_lint.syntax.text import Span, with_lf
from harness_lint.syntax.values import KeyPath, Value, lookup


class ShellLine(NamedTuple):
    text: str
    at: Span
    owner: KeyPath = ()
    """The keys of the command that has the line, if that is written in a config."""


def shell_lines_in(file_format: FileFormat, document: Document) -> Iterator[ShellLine]:
    if isinstance(file_format, EntryFile):
        yield from _in_text(file_format.entry, document.text, document.body_start)
        yield from _in_table(file_format.entry, (), document.value, document)
    for section in file_format.sections:
        if isinstance(section, EntrySection):
            for keys, table in section.located_entries(document.value):
                yield from _in_table(section.entry, keys, table, document)


def _in_table(entry: EntryFormat, keys: KeyPath, table: Value, document: Document) -> Iterator[ShellLine]:
    for key in entry.body_keys:
        if isinstance(body := lookup(table, [key]), str):
            for line in _in_text(entry, body):
                yield ShellLine(
                    line.text, document.narrow(document.value_span((*keys, key)), line.text), keys
                )


def _in_text(entry: EntryFormat, text: str, start: int = 0) -> Iterator[ShellLine]:
    placeholders = entry.dialect.placeholders
    openers = filter(None, (placeholders.shell, placeholders.shell_block))
    if any(each.partition("COMMAND")[0] in text for each in openers):
        for found in re.compile(placeholders.pattern).finditer(text, start):
            if (group := found.lastgroup or "").startswith("shell"):
                yield ShellLine(with_lf(found[group]).strip(), Span(*found.span(group)))
