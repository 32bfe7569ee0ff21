"""The `@path` imports of an instruction file."""

import posixpath
import re

from harness_lint.primitives.files import Files
from harness_lint.syntax.prose import parts_of
from harness_lint.syntax.text import Span, holder_of

_IMPORT = re.compile(r"(?<!\S)@([\w.][^\s]*?)(?=[.,;:)]*(?:\s|\Z))")


def imports_in(text: str, path: str, files: Files) -> dict[Span, str]:
    """Each import of a file in the repository, with the real path of that file. Code holds none."""
    code = [span for span, _ in parts_of(text)] if "@" in text else []
    found = {}
    for match in _IMPORT.finditer(text):
        imported = files.get(named_from(path, match[1]))
        if imported and holder_of(match.start(), code) is None:
            found[Span(*match.span())] = imported.path
    return found


def relative_to(path: str, other: str) -> str:
    """How the file at a path names another."""
    return posixpath.relpath("/" + other, "/" + posixpath.dirname(path))


def named_from(path: str, name: str) -> str:
    """The reverse: the path that a name in that file means."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
