"""A file that is read when its content is first wanted, and if it is large only as far as is needed."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import cached_property
from typing import IO

from harness_lint.errors import unreadable
from harness_lint.syntax.faults import MAX_BYTES
from harness_lint.syntax.source import HEAD_BYTES, Source


class StoredSource(Source):
    def __init__(
        self, path: str, size: int, open_file: Callable[[], AbstractContextManager[IO[bytes]]]
    ) -> None:
        super().__init__(path, b"")
        self._size = size
        self._open_file = open_file

    @property
    def content(self) -> bytes:
        return self.data

    @cached_property
    def data(self) -> bytes:
        return next(self._blocks(-1), b"")

    @property
    def size(self) -> int:
        return self._size

    @property
    def head(self) -> bytes:
        return self.data[:HEAD_BYTES] if self._size <= MAX_BYTES else next(self._blocks(HEAD_BYTES), b"")

    @cached_property
    def sha256(self) -> str:
        digest = hashlib.sha256()
        for block in [self.data] if self._size <= MAX_BYTES else self._blocks(MAX_BYTES):
            digest.update(block)
        return digest.hexdigest()

    def _blocks(self, size: int) -> Iterator[bytes]:
        """Read the file in blocks of this size, or with -1 in one block."""
        try:
            with self._open_file() as file:
                while block := file.read(size):
                    yield block
        except OSError as error:
            raise unreadable(self.path, error) from None
