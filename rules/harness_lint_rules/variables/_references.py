"""Find what is written as a reference to a variable, in any harness's syntax."""

import re
from collections.abc import Iterator

from harness_lint.formats.file_format import FileFormat
from harness_lint.syntax.regex import regex

REFERENCE = regex(
    r"\$\{(?P<editor>workspace(?:Folder|Root)|userHome|input:[\w-]+)\}"
    r"|\$?\{env:(?P<name>\w+)\}"
    r"|\$\{(?P<shell>[A-Za-z_]\w*)(?::-(?P<default>[^{}]*))?\}"
    r"|(?<![^\s=:])\$(?P<bare>[A-Z][A-Z0-9_]{2,})(?![^/:@\s])"
)


def name_in(reference: re.Match[str]) -> str | None:
    """Return the variable's name, or None for an editor's variable, which no environment has."""
    return reference["name"] or reference["shell"] or reference["bare"]


def foreign_references(text: str, file_format: FileFormat) -> Iterator[re.Match[str]]:
    for reference in REFERENCE.finditer(text):
        own = re.fullmatch(file_format.references.pattern, reference[0])
        if not own or (reference["editor"] and str(own.lastgroup).startswith("name")):
            yield reference


def in_syntax_of(reference: re.Match[str], file_format: FileFormat) -> str | None:
    name, default = name_in(reference), reference["default"]
    pattern = file_format.references.with_default if default else file_format.reference
    if not (name and pattern):
        return None
    return re.sub("NAME|DEFAULT", lambda part: name if part[0] == "NAME" else default, pattern)
