"""One file's bytes, decoded and parsed at first use."""

import codecs
import hashlib
import re
import weakref
from collections import deque
from functools import cached_property

from harness_lint.syntax.document import Document, Syntax
from harness_lint.syntax.faults import (
    MAX_BYTES,
    MAX_SEARCHED_BYTES,
    Fault,
    FaultKind,
    UnreadableError,
    blaming_a_fence,
    too_large,
)
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import START_OF_FILE, Lines, Span

HEAD_BYTES = 8000
"""How many bytes git, too, searches for the zero byte that marks a binary file."""
_SAVE_AS_UTF8 = "save the file as UTF-8"
_APPEND_AS_UTF8 = "write that part again in UTF-8; `>>` in Windows PowerShell appends UTF-16"
_NAME_OF_A_TEXT = regex(r"(?:\.(?:mdc?|txt|jsonc?|toml|ya?ml|env|sh|ps1|py|[jt]s)|rules)\Z")
_CONTROL_BYTE = re.compile(rb"[\x01-\x08\x0e-\x1a]")
_UTF_16 = regex(r"\0[^\0]\0")
_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_MOST_DECODED = 2000
"""A parsed file takes several times its size, so only this many keep their text and their documents."""
_DECODED: deque[weakref.ref["Source"]] = deque()


class Source:
    def __init__(self, path: str, content: str | bytes, *, is_whole: bool = True) -> None:
        self.path = path
        self.is_whole = is_whole
        """False if parts of the file were blanked out, so that this text must never be written back."""
        self._content = content
        self._documents: dict[Syntax, Document | Fault] = {}

    @property
    def content(self) -> str | bytes:
        return self._content

    @cached_property
    def data(self) -> bytes:
        content = self.content
        return content.encode("utf-8", "surrogatepass") if isinstance(content, str) else content

    @property
    def size(self) -> int:
        return len(self.data)

    @property
    def head(self) -> bytes:
        return self.data[:HEAD_BYTES]

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def searchable(self) -> "Source":
        """This file, or an empty one in place of one that is too large to search."""
        return self if self.size <= MAX_SEARCHED_BYTES else Source(self.path, b"")

    @cached_property
    def text(self) -> str:
        """The text without its BOM. A file in a wrong encoding is decoded as well as it can be."""
        _DECODED.append(weakref.ref(self))
        if len(_DECODED) > _MOST_DECODED and (oldest := _DECODED.popleft()()):
            oldest._forget_the_text()
        return self.data.decode(_wide_encoding(self.data) or "utf-8", "replace").removeprefix("\ufeff")

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)

    def line_at(self, offset: int) -> int:
        """A file that is too large has its fault at the start, and stays unread."""
        return self.lines.position(offset).line if offset else 1

    @property
    def has_bom(self) -> bool:
        return self.head.startswith(codecs.BOM_UTF8)

    @property
    def is_wide(self) -> bool:
        """Whether it is in UTF-16 or UTF-32."""
        return bool(_wide_encoding(self.head))

    @cached_property
    def is_binary(self) -> bool:
        """A stray zero byte, or a line that was appended in UTF-16, leaves a text file a text file."""
        if b"\0" not in self.head or self.is_wide or _NAME_OF_A_TEXT.search(self.path):
            return False
        return bool(_CONTROL_BYTE.search(self.head))

    @property
    def is_utf8_text(self) -> bool:
        return b"\0" not in self.head and self.text.encode() == self.data.removeprefix(codecs.BOM_UTF8)

    def parse(self, syntax: Syntax) -> Document | Fault:
        if (document := self._documents.get(syntax)) is None:
            try:
                document = self._fault() or syntax.read(self.text)
            except UnreadableError as error:
                document = blaming_a_fence(error.fault, self.text)
            self._documents[syntax] = document
        return document

    def encode(self, text: str, *, with_bom: bool = True) -> str | bytes:
        """Encode new text for this file: with its BOM, and as `str` or `bytes` like its content."""
        if with_bom and text is self.text:
            return self.content
        if with_bom and self.has_bom:
            text = "\ufeff" + text
        return text if isinstance(self.content, str) else text.encode()

    def with_text(self, text: str) -> "Source":
        """This file as it would be saved with other text."""
        return Source(self.path, self.encode(text))

    def _forget_the_text(self) -> None:
        """The bytes stay, so the text is decoded and parsed again if it is needed."""
        self._documents = {}
        for name in ("text", "lines"):
            vars(self).pop(name, None)

    def _fault(self) -> Fault | None:
        if self.size > MAX_BYTES:
            return too_large(MAX_BYTES)
        if encoding := _wide_encoding(self.data):
            cause = f"it is saved as {encoding[:6].upper()}"
            return Fault(FaultKind.ENCODING, START_OF_FILE, cause, _SAVE_AS_UTF8)
        if "\0" in self.text and (appended := _UTF_16.search(self.text)):
            at = Span(max(appended.start() - 1, 0), appended.start())
            return Fault(FaultKind.ENCODING, at, "a part of it is saved as UTF-16", _APPEND_AS_UTF8)
        if "\ufffd" not in self.text:  # the replacement character for an invalid byte
            return None
        try:
            self.data.decode()
        except UnicodeDecodeError as error:
            offset = len(self.data[: error.start].decode("utf-8-sig"))
            return Fault(FaultKind.ENCODING, Span(offset, offset + 1), "it is not valid UTF-8", _SAVE_AS_UTF8)
        return None


def _wide_encoding(data: bytes) -> str | None:
    head = data[:4]
    if head.isascii() and 0 not in head:
        return None
    # Without a BOM, UTF-16 shows in the zero bytes of its first two characters.
    zeros = tuple(index for index, byte in enumerate(head) if byte == 0)
    unmarked = "utf-16-le" if zeros == (1, 3) else "utf-16-be" if zeros == (0, 2) else None
    return next((encoding for mark, encoding in _WIDE_MARKS.items() if head.startswith(mark)), unmarked)
