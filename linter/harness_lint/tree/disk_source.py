"""A file on disk. It is read when its content is first wanted, and a large one only as far as is needed."""

import hashlib
from functools import cached_property

from harness_lint.errors import unreadable
from harness_lint.syntax.faults import MAX_BYTES
from harness_lint.syntax.source import HEAD_BYTES, Source


class DiskSource(Source):
    def __init__(self, path: str, location: str, size: int) -> None:
        super().__init__(path, b"")
        self._location = location
        self._size = size

    @property
    def content(self) -> bytes:
        return self.data

    @cached_property
    def data(self) -> bytes:
        return self._read(0, -1)

    @property
    def size(self) -> int:
        return self._size

    @property
    def head(self) -> bytes:
        return self.data[:HEAD_BYTES] if self._size <= MAX_BYTES else self._read(0, HEAD_BYTES)

    @cached_property
    def sha256(self) -> str:
        digest = hashlib.sha256(self.data if self._size <= MAX_BYTES else self._read(0, MAX_BYTES))
        for offset in range(MAX_BYTES, self._size, MAX_BYTES):
            digest.update(self._read(offset, MAX_BYTES))
        return digest.hexdigest()

    def _read(self, offset: int, size: int) -> bytes:
        try:
            with open(self._location, "rb", buffering=0 if size < 0 else -1) as file:  # noqa: PTH123 Path is slow
                if offset:
                    file.seek(offset)
                return file.read(size)
        except OSError as error:
            raise unreadable(self.path, error) from None
