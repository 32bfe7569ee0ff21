"""The file table that adapters read."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from itertools import takewhile

from harness_lint.syntax.source import Source


class Files:
    """Paths, and their content on demand: of a large repository only the harness files are ever read."""

    def __init__(self, paths: Iterable[str], read: Callable[[str], Source | None]) -> None:
        self.paths = sorted(paths)
        self._read = read
        self._sources: dict[str, Source | None] = {}

    @classmethod
    def of(cls, table: Mapping[str, str | bytes]) -> "Files":
        return cls(table, lambda path: Source(path, table[path]))

    def lists(self, path: str) -> bool:
        index = bisect_left(self.paths, path)
        return self.paths[index : index + 1] == [path]

    def get(self, path: str) -> Source | None:
        if path not in self._sources:
            self._sources[path] = self._read(path) if self.lists(path) else None
        return self._sources[path]

    def under(self, prefix: str) -> list[str]:
        return starting_with(prefix, self.paths)


def starting_with(prefix: str, sorted_paths: list[str]) -> list[str]:
    rest = (sorted_paths[index] for index in range(bisect_left(sorted_paths, prefix), len(sorted_paths)))
    return list(takewhile(lambda path: path.startswith(prefix), rest))
