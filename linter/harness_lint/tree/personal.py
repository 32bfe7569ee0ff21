"""A project together with the files that only one person has."""

import os
from collections.abc import Iterable, Mapping

from harness_lint.syntax.source import Source
from harness_lint.tree.home import Home
from harness_lint.tree.tree import HOME, Overlay, Tree


class PersonalTree(Overlay):
    """Adds the project's personal files that git ignores, and the config in the home folder under "~/"."""

    def __init__(self, project: Tree, ignored: Mapping[str, str | bytes], home: Home | None) -> None:
        super().__init__(project, ignored)
        self._home = home
        if home:
            self.home, self.home_folder = HOME, home.folder.as_posix().removesuffix("/") + "/"

    @property
    def shared(self) -> Tree:
        return self._base

    def is_personal(self, path: str) -> bool:
        return path in self._files or bool(self._home_of(path))

    def has_changed(self) -> bool:
        return super().has_changed() or bool(self._home and self._home.has_changed())

    def get_even_if_ignored(self, path: str) -> Source | None:
        return self.get(path) if self._home_of(path) else super().get_even_if_ignored(path)

    def exists_on_disk(self, path: str) -> bool:
        home = self._home_of(path)
        return os.path.exists(home.on_disk(path)) if home else super().exists_on_disk(path)  # noqa: PTH110

    def is_deleted(self, path: str) -> bool:
        return not self.exists_on_disk(path) if self._home_of(path) else super().is_deleted(path)

    def real_path(self, path: str) -> str | None:
        home = self._home_of(path)
        return home.name_of(path) if home else super().real_path(path)

    def link_target(self, path: str) -> str | None:
        home = self._home_of(path)
        return home.broken_link(path) if home else super().link_target(path)

    def is_executable(self, path: str) -> bool:
        home = self._home_of(path)
        return os.access(home.on_disk(path), os.X_OK) if home else super().is_executable(path)

    def _list_home(self) -> Iterable[str]:
        return self._home.paths if self._home else ()

    def _read(self, path: str) -> Source | None:
        home = self._home_of(path)
        return home.read(path) if home else super()._read(path)

    def _home_of(self, path: str) -> Home | None:
        """The files of a folder that a variable has moved out of the home folder have absolute paths."""
        is_there = (
            self._home and "\0" not in path and (path.startswith(HOME) or self._home.has_moved_to(path))
        )
        return self._home if is_there else None
