"""The `@path` imports of an instruction file."""

import posixpath
from collections.abc import Iterator
from functools import cache

from harness_lint.syntax.prose import parts_of
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span, holder_of, joined
from harness_lint.tree.tree import Tree

_IMPORT = regex(r"(?<!\S)@[\w.](?:\S{0,4096}(?<=\\) ){0,20}\S{0,4096}(?!\S)")
_INDENTED_CODE = regex(r"(?:\A|\n[ \t\r]*\n)(?:(?: {4}|\t)(?![ \t]*[-*+\d])[^\n]*\n?)+")


def imports_written_in(text: str, start: int = 0) -> Iterator[tuple[Span, str]]:
    """Each word that a harness would try to import, with the name in it. Code and comments hold none."""
    if "@" not in text or not _IMPORT.search(text, start):
        return
    indented = (Span(*block.span()) for block in _INDENTED_CODE.finditer(text, start))
    code = joined([*(span for span, _ in parts_of(text, start)), *indented])
    for match in _IMPORT.finditer(text, start):
        at, word = match.start(), match[0].rstrip(".,;:)")
        if word != "@" and not (code and holder_of(at, code) is not None):
            yield Span(at, at + len(word)), word[1:].partition("#")[0].replace("\\ ", " ")


def imports_in(text: str, path: str, tree: Tree) -> dict[Span, str]:
    """Each import of a file in the repository, with the real path of that file."""
    source_of = cache(lambda name: tree.get(named_from(path, name)))
    return {at: source.path for at, name in imports_written_in(text) if (source := source_of(name))}


def relative_to(path: str, other: str) -> str:
    """How the file at a path names another."""
    return posixpath.relpath("/" + other, "/" + posixpath.dirname(path))


def named_from(path: str, name: str) -> str:
    """The reverse: the path that a name in that file means."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
