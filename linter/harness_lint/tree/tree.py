"""The file table that adapters read."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping

from harness_lint.syntax.source import Source

_LAST_CHARACTER = chr(0x10FFFF)


class Tree:
    """Paths, and their content on demand: of a large repository only the harness files are ever read."""

    def __init__(self, paths: Iterable[str], read: Callable[[str], Source | None]) -> None:
        self.paths = sorted(paths)
        self._read = read
        self._sources: dict[str, Source | None] = {}

    @classmethod
    def of(cls, table: Mapping[str, str | bytes]) -> "Tree":
        return cls(table, lambda path: Source(path, table[path]))

    def lists(self, path: str) -> bool:
        index = bisect_left(self.paths, path)
        return self.paths[index : index + 1] == [path]

    def get(self, path: str) -> Source | None:
        if path not in self._sources:
            self._sources[path] = self._read(path) if self.lists(path) else None
        return self._sources[path]

    def with_files(self, new: Mapping[str, str | bytes], without: tuple[str, ...] = ()) -> "Tree":
        """This table with new files in it, and with none of its own whose paths start so."""
        paths = [path for path in self.paths if not path.startswith(without)] if without else self.paths
        added = (path for path in new if path.startswith(without) or not self.lists(path))
        return Tree([*paths, *added], lambda path: Source(path, new[path]) if path in new else self.get(path))

    def has_folder(self, prefix: str) -> bool:
        index = bisect_left(self.paths, prefix)
        return any(path.startswith(prefix) for path in self.paths[index : index + 1])

    def under(self, prefix: str) -> list[str]:
        return self.paths[bisect_left(self.paths, prefix) : bisect_left(self.paths, prefix + _LAST_CHARACTER)]
