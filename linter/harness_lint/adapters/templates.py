"""Split a string of an MCP server's entry into plain text and references to variables."""

import re
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from harness_lint.adapters.errors import NotConvertibleError, key_list
from harness_lint.formats.file_format import FileFormat


class Variable(NamedTuple):
    name: str
    default: str | None = None


class Folder(Enum):
    PROJECT = auto()


Template: TypeAlias = tuple[str | Variable | Folder, ...]


def read_template(text: str, file_format: FileFormat) -> Template:
    parts: list[str | Variable | Folder] = []
    done = 0
    for found in re.finditer(file_format.references.pattern, text):
        groups = filled_groups(found)
        if "name" in groups:
            parts += [text[done : found.start()], Variable(groups["name"], groups.get("default"))]
        elif "root" in groups or "home" in groups:
            parts += [text[done : found.start()], Folder.PROJECT if "root" in groups else Variable("HOME")]
        else:
            what = key_list([groups["own"]]) if "own" in groups else "the content of a file"
            raise NotConvertibleError(f"it refers to {what}, which no other harness can do")
        done = found.end()
    return tuple(part for part in (*parts, text[done:]) if part != "")


def filled_groups(found: re.Match[str]) -> dict[str, str]:
    """Return the groups that matched.

    A pattern cannot repeat a group's name, so a repeat ends in `_`, which is removed here.
    """
    return {name.rstrip("_"): text for name, text in found.groupdict().items() if text is not None}
