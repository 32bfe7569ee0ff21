"""The `@path` imports of an instruction file."""

import posixpath
from collections.abc import Callable, Iterator
from typing import NamedTuple

from harness_lint.spec.dialects import ImportDialect
from harness_lint.syntax.document import Document
from harness_lint.syntax.markdown import PartKind
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

# A word that starts with `@`, or does so right after markup such as `**`. A space can be escaped.
_CANDIDATE = regex(r"(?<![^\s*_\[>`)\]])@(?:[\w.]|~/)(?:\S{0,4096}(?<=\\) ){0,20}\S{0,4096}(?!\S)")


class Import(NamedTuple):
    at: Span
    name: str
    """The path as it is written, without the `@`."""
    is_in_prose: bool
    """Whether it stands in ordinary text. In a comment, say, its author may not mean it as an import."""


def imports_written_in(
    document: Document, dialect: ImportDialect | None, is_wanted: Callable[[str], bool] = bool
) -> Iterator[Import]:
    """Yield each word of the body that the harness tries to import, if `is_wanted` accepts its name.

    Filtering here is faster than in the caller: a text can hold millions of imports, and making an
    `Import` takes longer than finding one.
    """
    text = document.text
    if not dialect or "@" not in text:
        return
    part, is_in_prose = None, False
    for candidate in _CANDIDATE.finditer(text, document.body_start):
        start, end = candidate.span()
        # Looking up a Markdown part is slow, so words in the same part share the answer.
        if not (part and start < part.at.end):
            part = document.markdown.part_at(start)
            is_in_prose = part is not None and part.kind is PartKind.TEXT
        starts_a_word = start == document.body_start or text[start - 1].isspace()
        if dialect.parses_markdown and part and is_in_prose:
            is_an_import, end = starts_a_word or start == part.at.start, min(end, part.at.end)
        else:
            is_in_backticks = part and not is_in_prose and text.startswith("`", part.at.start)
            is_an_import = not dialect.parses_markdown and starts_a_word and not is_in_backticks
        word = text[start:end].rstrip(".,;:)")
        name = word[1:].partition("#")[0].replace("\\ ", " ")
        if is_an_import and name and (name[0] != "~" or dialect.expands_home) and is_wanted(name):
            yield Import(Span(start, start + len(word)), name, is_in_prose)


def relative_to(path: str, other: str) -> str:
    """Return the relative path by which the file at `path` refers to `other`."""
    return posixpath.relpath("/" + other, "/" + posixpath.dirname(path))


def named_from(path: str, name: str) -> str:
    """Return the path from the root that a relative name in the file at `path` refers to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
