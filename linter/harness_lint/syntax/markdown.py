"""Tell the text of Markdown from its code, comments and HTML, and find its links. pyromark parses it."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from itertools import accumulate
from typing import Any, NamedTuple

from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

# The parser can take a kilobyte of memory for each character, so a long text is parsed in pieces.
_PIECE = 128 << 10
_LONGEST_OPENER = 200
_COMMENT = re.compile(rb"<!--(?s:.*?)(?:-->|\Z)")
_LONE_CR = regex(r"\r(?!\n)")
_STARTS_A_CHARACTER = bytes(not 0x80 <= byte < 0xC0 for byte in range(256))


class PartKind(Enum):
    TEXT = auto()
    CODE_SPAN = auto()
    CODE_BLOCK = auto()
    """Fenced or indented."""
    COMMENT = auto()
    HTML = auto()


class MarkdownPart(NamedTuple):
    kind: PartKind
    at: Span


class Link(NamedTuple):
    """A link or an image."""

    target: str
    """Such as "docs/style.md#tabs". For a link by reference, this is what the reference is defined as."""
    at: Span


class Markdown:
    """Markdown as CommonMark reads it. Spans count from the start of the whole text."""

    def __init__(self, text: str, start: int = 0) -> None:
        """`start` is where the Markdown begins, after any frontmatter."""
        self.links: list[Link] = []
        self._kinds: list[PartKind] = []
        self._starts, self._ends = array("q"), array("q")
        opener = ""
        while start < len(text):
            start, opener = self._add_piece(text, start, opener)

    @property
    def parts(self) -> Iterator[MarkdownPart]:
        """The parts in order. Markup, such as `**` or a link's target, lies between them."""
        return map(MarkdownPart, self._kinds, map(Span, self._starts, self._ends))

    def part_at(self, offset: int) -> MarkdownPart | None:
        index = bisect_right(self._starts, offset) - 1
        if index < 0 or offset >= self._ends[index]:
            return None
        return MarkdownPart(self._kinds[index], Span(self._starts[index], self._ends[index]))

    def kind_at(self, offset: int) -> PartKind | None:
        part = self.part_at(offset)
        return part.kind if part else None

    def _add_piece(self, text: str, start: int, opener: str) -> tuple[int, str]:
        """Parse one piece, and return where the next starts, and the line that reopens a block for it."""
        end = start + _PIECE
        if end < len(text):
            cuts = (text.rfind(each, start, end) + 1 for each in "\n\r ")
            end = next(filter(None, cuts), end)
        piece = _Piece(opener + text[start:end])
        shift = start - len(opener)
        # The last block may go on in the next piece, and is read again there, unless it fills this one.
        last_block = shift + piece.offset_of(piece.last_block)
        is_cut = end < len(text)
        if is_cut and last_block > start:
            end, opener = last_block, ""
        elif is_cut:
            opener = piece.opener
        for kind, first, last in piece.parts:
            first, last = max(piece.offset_of(first) + shift, start), piece.offset_of(last) + shift
            if first < min(last, end):
                self._kinds.append(kind)
                self._starts.append(first)
                self._ends.append(last)
        spans = ((target, Span(*map(piece.offset_of, at)).shifted(shift)) for target, *at in piece.links)
        self.links += (Link(target, at) for target, at in spans if at.start < end)
        return end, opener


class _Piece:
    """One run of the parser, which counts offsets in bytes."""

    def __init__(self, text: str) -> None:
        import pyromark

        self.parts: list[tuple[PartKind, int, int]] = []
        self.links: list[tuple[str, int, int]] = []
        self._depth = self._last_block = 0
        self._verbatim = Span(0, 0)
        """The latest block of code or HTML."""
        self._data = data = _LONE_CR.sub("\n", text).encode(errors="replace")
        is_ascii = len(data) == len(text)
        characters = accumulate(data.translate(_STARTS_A_CHARACTER), initial=0)
        self.offset_of = (range(len(data) + 1) if is_ascii else list(characters)).__getitem__
        self._read(pyromark.events_with_range(data.decode()))

    @property
    def last_block(self) -> int:
        """The start of the line on which the last top-level block or list item starts."""
        return self._data.rfind(b"\n", 0, self._last_block) + 1

    @property
    def opener(self) -> str:
        """The first line of the last block, if that is code or HTML and is still open at the end."""
        block = self._data[self.last_block :]
        is_a_closed_comment = block.lstrip().startswith(b"<!--") and b"-->" in block
        if self._verbatim != (self._last_block, len(self._data)) or is_a_closed_comment:
            return ""
        return block[:_LONGEST_OPENER].partition(b"\n")[0].decode(errors="ignore") + "\n"

    def _read(self, events: Any) -> None:
        run_start = run_end = -2
        for event, at in events:
            if event == "SoftBreak":
                continue
            if "Text" not in event:
                self._add_element(event, at)
            elif (start := at["start"]) >= self._verbatim.end:
                # The parser splits a run of text at line breaks, escapes, and what might be markup.
                if start != run_end and not (start == run_end + 1 and self._data[run_end] in b"\\\n"):
                    run_start = start
                    self.parts.append((PartKind.TEXT, start, start))
                run_end = at["end"]
                self.parts[-1] = (PartKind.TEXT, run_start, run_end)

    def _add_element(self, event: Any, at: Any) -> None:
        if "End" in event:
            self._depth -= 1
        elif "Start" in event:
            if self._start(event["Start"], at["start"], at["end"]):
                self._verbatim = Span(at["start"], at["end"])
            if self._depth == 0 or (self._depth == 1 and event["Start"] == "Item"):
                self._last_block = at["start"]
            self._depth += 1
        elif "Code" in event:
            self.parts.append((PartKind.CODE_SPAN, at["start"], at["end"]))
        elif "InlineHtml" in event:
            self._add_html(at["start"], at["end"])

    def _start(self, tag: Any, start: int, end: int) -> bool:
        """Note an element that starts, and return whether its content is code or HTML."""
        if tag == "HtmlBlock":
            self._add_html(start, end)
            return True
        if isinstance(tag, str):
            return False
        if "CodeBlock" in tag:
            self.parts.append((PartKind.CODE_BLOCK, start, end))
            return True
        if (link := tag.get("Link") or tag.get("Image")) and link["link_type"] != "Email":
            self.links.append((link["dest_url"], start, end))
        return False

    def _add_html(self, start: int, end: int) -> None:
        """What follows a comment on its line belongs to its HTML block, but is written as text."""
        is_a_comment = self._data[start:end].lstrip().startswith(b"<!--")
        between = PartKind.TEXT if is_a_comment else PartKind.HTML
        for comment in _COMMENT.finditer(self._data, start, end):
            self.parts += [(between, start, comment.start()), (PartKind.COMMENT, *comment.span())]
            start = comment.end()
        self.parts.append((between, start, end))
