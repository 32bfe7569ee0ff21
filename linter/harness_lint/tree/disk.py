"""The files of a folder as they are on the disk."""

import os
import stat
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import IO

from harness_lint.errors import unreadable
from harness_lint.syntax.source import Source
from harness_lint.tree import git
from harness_lint.tree.history import History
from harness_lint.tree.links import follow_links
from harness_lint.tree.stored_source import StoredSource
from harness_lint.tree.tree import Tree

NEVER_WALKED = frozenset(
    ".git .hg .jj .svn .cache .mypy_cache .next .nox .pytest_cache .tox .venv __pycache__ bower_components "
    "node_modules site-packages venv".split()
)

_DEEPEST_PATH = 100


class DiskTree(Tree):
    """Git lists the files. Where there is no git, the folder is walked."""

    def __init__(
        self, root: Path, walks_only: Collection[str] | None = None, named: Collection[str] = ()
    ) -> None:
        """`walks_only` limits a walk to these entries of the root, which may be a whole home folder.

        The files and folders in `named` are listed even if git ignores them.
        """
        super().__init__()
        self.root, self.history = root, History(root)
        self._walks_only, self._named = walks_only, named
        self._prefix = os.path.join(root, "")  # noqa: PTH118 joining Paths took a tenth of a large run
        self._by_real_path: dict[str, Source] = {}
        self._statuses: dict[str, os.stat_result | None] = {}
        self._real_folders = {"": True}
        self._real_paths: dict[str, str | None] = {}
        self._absent: set[str] = set()

    def has_changed(self) -> bool:
        now = DiskTree(self.root, self._walks_only, self._named)
        if any(stamp_of(now._status(path)) != stamp_of(status) for path, status in self._statuses.items()):
            return True
        return now.paths != self.paths or ("_modes" in vars(self) and now._modes != self._modes)

    def get_even_if_ignored(self, path: str) -> Source | None:
        real = self.real_path(path)
        return None if real is None else self._file_at(real)

    def under_even_if_ignored(self, folder: str) -> list[str]:
        return sorted(path.relative_to(self.root).as_posix() for path in (self.root / folder).rglob("*"))

    def exists_on_disk(self, path: str) -> bool:
        return os.path.lexists(self._prefix + path)

    def is_deleted(self, path: str) -> bool:
        if self._status(path) or self.submodule_commit(path):
            return False
        return self._sparse.isdisjoint([path, *self.under(path + "/")])

    def real_path(self, path: str) -> str | None:
        if path not in self._real_paths:
            self._real_paths[path] = self._followed(path)
        return self._real_paths[path]

    def _followed(self, path: str) -> str | None:
        if self._text_links:
            if not (followed := follow_links(path, self._text_links.get)):
                return None
            path = followed
        if self._is_real_folder(path.rpartition("/")[0]) and not self._is_symlink(path):
            return path
        real = Path(os.path.realpath(self.root / path))
        return real.relative_to(self.root).as_posix() if real.is_relative_to(self.root) else None

    def link_target(self, path: str) -> str | None:
        if self._is_symlink(path):
            return (self.root / path).readlink().as_posix()
        return self._text_links.get(path)

    def submodule_commit(self, path: str) -> str | None:
        return self._modes.submodule_commit(path)

    def is_tracked(self, path: str) -> bool:
        return self._modes.of(path) is not None

    def is_executable(self, path: str) -> bool:
        mode = self._modes.of(path)
        return mode == git.EXECUTABLE_MODE if mode else os.access(self.root / path, os.X_OK)

    def is_executable_here(self, path: str) -> bool:
        status = self._status(self.real_path(path) or path)
        return bool(status and status.st_mode & stat.S_IXUSR)

    def has_lf_in_git(self, path: str) -> bool:
        return git.has_lf_in_git(self.root, path)

    @property
    def left_out(self) -> set[str]:
        return self._absent and self._absent & self._sparse

    def get_left_out(self, path: str) -> Source | None:
        return self.get_from_git(path) if git.git_left_out(self.root, path) else None

    def get_from_git(self, path: str) -> Source | None:
        content = self.is_tracked(path) and git.try_git(self.root, "cat-file", "blob", f":./{path}")
        return Source(path, content) if content else None

    @cached_property
    def _listed_by_git(self) -> list[str] | None:
        try:
            return git.git_files(self.root)
        except git.NoGitError:
            return None

    @cached_property
    def _modes(self) -> git.TrackedModes:
        return git.TrackedModes(self.root)

    @cached_property
    def _sparse(self) -> set[str]:
        return git.git_left_out(self.root)

    @cached_property
    def _text_links(self) -> dict[str, str]:
        """The links that git checked out as text files. Everyone else gets links, so we follow them too."""
        paths = self._modes.links() if git.checks_out_links_as_text(self.root) else ()
        return {
            path: file.read_text("utf-8", "surrogateescape")
            for path in paths
            if (file := self.root / path).is_file() and not file.is_symlink()
        }

    def _list(self) -> Iterable[str]:
        if self._listed_by_git is None:
            return self._walk("")
        return [*self._listed_by_git, *self._named_but_ignored(self._listed_by_git)]

    def _named_but_ignored(self, listed: list[str]) -> set[str]:
        """A folder counts only if git lists nothing in it."""
        unlisted = set(self._named).difference(listed) if self._named else set()
        folders = set(filter(self._is_real_folder, unlisted))
        ignored = (each + "/" for each in folders if not any(path.startswith(each + "/") for path in listed))
        return {*filter(self._status, unlisted - folders), *chain.from_iterable(map(self._walk, ignored))}

    def _walk(self, top: str) -> Iterator[str]:
        folders = [top]
        while folders:
            folder = folders.pop()
            try:
                entries = list(os.scandir(self.root / folder))
            except (PermissionError, FileNotFoundError, NotADirectoryError):
                continue  # git skips such a folder too
            for entry in entries:
                if self._skips(folder, entry.name):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    folders.append(f"{folder}{entry.name}/")
                else:
                    yield folder + entry.name

    def _skips(self, folder: str, name: str) -> bool:
        return name in NEVER_WALKED or not (folder or self._is_walked(name))

    def _is_walked(self, top: str) -> bool:
        return self._walks_only is None or top in self._walks_only

    def _read(self, path: str) -> Source | None:
        is_possible = self.lists(path) or (is_a_possible_path(path) and self._may_be_unlisted(path))
        real = self.real_path(path) if is_possible else None
        if real is None or (self._listed_by_git is not None and not self.lists(real)):
            return None
        if not self._status(real):
            self._absent.add(real)
        return self._file_at(real)

    def _may_be_unlisted(self, path: str) -> bool:
        """Whether the path leads through a link, or into a folder that `walks_only` kept out."""
        segments = path.split("/")
        was_spared = self._listed_by_git is None and not self._is_walked(segments[0])
        return NEVER_WALKED.isdisjoint(segments) if was_spared else self._reaches(path)

    def _file_at(self, real: str) -> Source | None:
        """There is one source for each file, however many links lead to it, so that it is parsed once."""
        status = self._status(real)
        if real not in self._by_real_path and status and stat.S_ISREG(status.st_mode):
            self._by_real_path[real] = StoredSource(real, status.st_size, partial(self._open, real))
        return self._by_real_path.get(real)

    def _open(self, path: str) -> IO[bytes]:
        return open(self._prefix + path, "rb", buffering=0)  # noqa: PTH123 Path is slow

    def _is_real_folder(self, folder: str) -> bool:
        if folder not in self._real_folders:
            is_below_one = self._is_real_folder(folder.rpartition("/")[0])
            status = self._status(folder) if is_below_one else None
            # On Windows, a junction is a folder with this tag, and leads elsewhere as a link does.
            is_plain = status and stat.S_ISDIR(status.st_mode) and not getattr(status, "st_reparse_tag", 0)
            self._real_folders[folder] = bool(is_plain)
        return self._real_folders[folder]

    def _is_symlink(self, path: str) -> bool:
        status = self._status(path)
        return status is not None and stat.S_ISLNK(status.st_mode)

    def _status(self, path: str) -> os.stat_result | None:
        if path not in self._statuses:
            try:
                self._statuses[path] = os.lstat(self._prefix + path)
            except PermissionError as error:
                raise unreadable(path, error) from None
            except OSError:
                self._statuses[path] = None
        return self._statuses[path]


def stamp_of(status: os.stat_result | None) -> object:
    """Return a value that changes with a file's content or mode. A folder's entries do not count."""
    if status and stat.S_ISREG(status.st_mode):
        return status.st_mode, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return status and (status.st_mode, status.st_ino)


def is_a_possible_path(path: str) -> bool:
    """A path that was written in a file can be any text."""
    is_inside = path.partition("/")[0] not in ("", "..")
    return is_inside and path.isprintable() and path.count("/") < _DEEPEST_PATH
