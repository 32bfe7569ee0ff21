"""Comments that say `harness-lint: ignore CODE`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from harness_lint.syntax.document import Document
from harness_lint.syntax.markdown import Markdown, PartKind
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Span, holder_of

CODE = r"[A-Z]+(?:_[A-Z0-9]+)+"
"""The pattern of a rule's code."""
_MARK = "harness-lint:"
_NAME = r"[A-Za-z]\w*(?:-\w+)*"
# A reason may follow the codes, so a later word counts only if it looks like a code.
_DIRECTIVE = regex(rf"{_MARK}[ \t]*ignore\b[ \t]*(?P<codes>{_NAME}(?:[, \t]+{CODE}\b)*)?")
_COMMENT_IN_CODE = regex(r"(?:\A|\s)(?:#|//|/\*|--|;|REM\b)|<!--")
_LONGEST_COMMENT = 200


class Suppression(NamedTuple):
    """One code in one comment. It applies to the comment's own line and to the next."""

    code: str
    """Empty if the comment names no code."""
    at: Span
    line: int
    may_be_an_example: bool
    """Whether the comment is in a Markdown code block, where it may only be an example."""


class Suppressions:
    """One file's suppression comments, and which of them have hidden a finding."""

    def __init__(self, source: Source, document: Document | None) -> None:
        """A file with no document is a script, or Markdown that supports a skill."""
        self.all = list(_find(source, document)) if _MARK in source.text else []
        self._by_place: dict[tuple[str, int], list[Suppression]] = {}
        for each in self.all:
            for line in (each.line, each.line + 1):
                self._by_place.setdefault((each.code, line), []).append(each)
        self._source = source
        self._needed: set[Suppression] = set()
        self._idle_codes: set[str] = set()

    def covers(self, code: str, at: Span) -> bool:
        if not self.all:
            return False
        covering = self._by_place.get((code, self._source.line_at(at.start)), [])
        self._needed.update(covering)
        return bool(covering)

    def excuse(self, code: str) -> None:
        """Record that a rule did not run, so that its comments are not reported as unused."""
        self._idle_codes.add(code)

    @property
    def unused(self) -> list[Suppression]:
        return [each for each in self.all if each not in self._needed and each.code not in self._idle_codes]


def _find(source: Source, document: Document | None) -> Iterator[Suppression]:
    markdown = None
    if _is_prose(source, document):
        markdown = document.markdown if document else Markdown(source.text)
    for directive in _DIRECTIVE.finditer(source.text):
        start = directive.start()
        before = source.text[max(source.lines.around(start).start, start - _LONGEST_COMMENT) : start]
        # A script is code in a language whose comments we can only guess, as is a block of code.
        kind = markdown.kind_at(start) if markdown else PartKind.CODE_BLOCK
        is_in_code = kind is PartKind.CODE_BLOCK and bool(_COMMENT_IN_CODE.search(before))
        is_among_values = document is not None and holder_of(start, document.comments) is not None
        if is_in_code or is_among_values or kind is PartKind.COMMENT:
            names = re.finditer(_NAME, directive["codes"] or "")
            named = [(name[0], Span(*name.span()).shifted(directive.start("codes"))) for name in names]
            line = source.line_at(start)
            for name, at in named or [("", Span(*directive.span()))]:
                yield Suppression(name, at, line, may_be_an_example=is_in_code and markdown is not None)


def _is_prose(source: Source, document: Document | None) -> bool:
    """Whether comments can be in Markdown text here. A config file counts, with a body that is empty."""
    return document is not None or source.path.lower().endswith((".md", ".mdx", ".markdown"))
