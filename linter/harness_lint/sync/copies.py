"""A copy: a file, or an entry in a config file, that a sync has made."""

import codecs
import sys
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from harness_lint.syntax.faults import MAX_SEARCHED_BYTES
from harness_lint.syntax.source import Source
from harness_lint.syntax.values import Value

_MOST_LINES = 20_000
"""A longer file gets a single hash."""


class Copy(NamedTuple):
    path: str
    keys: tuple[str, ...]
    """Where an entry is in its config file. Empty for a whole file."""
    is_member: bool
    """Whether the entry is a member of the list at the keys. Otherwise it is the value there."""
    target: str
    kind: str
    name: str
    sources: tuple[str, ...]
    """The files that it was made from."""
    hashes: tuple[str, ...]
    """One for each line. Git can then merge two records wherever it can merge the two texts."""

    @property
    def place(self) -> object:
        """What tells this copy from the others. A member of a list has no key, so its content does."""
        return self.path, self.keys, self.hashes if self.is_member else ()

    @property
    def skill(self) -> object:
        """A value that is equal for all the files of one skill, and for any other copy only to its own."""
        return (self.target, self.sources) if self.kind == "skill" else self.place


def hashes_of(value: Value) -> tuple[str, ...]:
    """Hash a file's bytes or an entry. A BOM, line endings and the order of keys make no difference."""
    if not isinstance(value, bytes):
        return _hashed(line.encode("utf-8", "surrogatepass") for line in _lines_of(value))
    if Source("", value).is_binary:
        return _hashed([value])
    text = value.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").rstrip(b"\n")
    return _hashed([text] if text.count(b"\n") >= _MOST_LINES else text.split(b"\n"))


def hashes_of_file(source: Source) -> tuple[str, ...]:
    """A file that is too large to have been copied is not read."""
    return hashes_of(source.data) if source.size <= MAX_SEARCHED_BYTES else ()


def mark_of(*words: str) -> str:
    """Return a hash that stands for something of people's own in a record."""
    return _hashed([ascii(words).encode()])[0]


def _hashed(lines: Iterable[bytes]) -> tuple[str, ...]:
    """Interning saves memory: the record, the copy and the new conversion mostly have the same hashes."""
    return tuple(sys.intern(f"{zlib.crc32(line):08x}") for line in lines)


def _lines_of(value: Value) -> Iterator[str]:
    if isinstance(value, dict):
        for key in sorted(value):
            yield f"{key}:"
            yield from _lines_of(value[key])
        yield "}"
    elif isinstance(value, list):
        for member in value:
            yield from _lines_of(member)
        yield "]"
    else:
        yield f'"{value}' if isinstance(value, str) else str(value)
