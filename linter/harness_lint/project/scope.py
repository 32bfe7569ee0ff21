"""A root folder, and the paths in it to report on."""

from pathlib import Path
from typing import NamedTuple


class Scope(NamedTuple):
    root: Path
    named: frozenset[str] = frozenset()
    """Files and folders, relative to the root. With none, everything is reported."""

    def covers(self, path: str) -> bool:
        if not self.named:
            return True
        while path and path not in self.named:
            path = path.rpartition("/")[0]
        return bool(path)
