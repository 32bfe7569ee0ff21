"""The trees that a review reads on the disk. Neither may lack a file that a harness would find."""

from functools import cached_property

from harness_lint.syntax.source import Source
from harness_lint.tree.disk import DiskTree, is_a_possible_path
from harness_lint.tree.git_tree import GitTree


class WorkingTree(DiskTree):
    """A checkout, in which a file that a sparse checkout leaves out is read from git."""

    def _read(self, path: str) -> Source | None:
        return super()._read(path) or (self._index.get(path) if path in self._sparse else None)

    @cached_property
    def _index(self) -> GitTree:
        return GitTree.of_index(self.root)


class DownloadedFolder(DiskTree):
    """A folder whose `.gitignore` hides nothing, since whoever made the folder wrote that too."""

    @cached_property
    def _listed_by_git(self) -> None:
        return None

    def _skips(self, folder: str, name: str) -> bool:
        """A skill may well be called `venv`."""
        return super()._skips(folder, name) and not folder.endswith("skills/")

    def _read(self, path: str) -> Source | None:
        """A hook may run a file in a folder that the walk skips, such as `node_modules`."""
        return self.get_even_if_ignored(path) if is_a_possible_path(path) else None
