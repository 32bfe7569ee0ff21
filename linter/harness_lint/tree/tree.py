"""The files of a repository, whether they are on the disk, in git or in memory."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

from harness_lint.syntax.source import Source
from harness_lint.tree.history import History
from harness_lint.tree.patterns import Patterns

HOME = "~/"
_FEW_FILES = 50
_LAST_CHARACTER = chr(0x10FFFF)


class Tree:
    """A set of paths whose content is read on demand. This base class is an empty tree.

    Paths start from the root and use forward slashes. A folder is written with its final slash, as in
    "api/", and the root as "". Links are followed inside the root, and never out of it.
    """

    home: str | None = None
    """The prefix of the user's own files: "~/" with `--user`, "" in a dotfiles repository, or else None."""
    home_folder = ""
    """The absolute path for which "~/" stands, with a final slash."""

    def __init__(self) -> None:
        self._sources: dict[str, Source | None] = {}
        self._gitignores: dict[str, Patterns] = {}
        self.history = History()

    @staticmethod
    def of(files: Mapping[str, str | bytes]) -> "Tree":
        """Return a tree that exists only in memory."""
        return Tree().with_files(files)

    def with_files(self, files: Mapping[str, str | bytes | None], without: tuple[str, ...] = ()) -> "Tree":
        """Return this tree with these files added or replaced, after removing the folders in `without`.

        None removes a file.
        """
        return Overlay(self, files, removed=without)

    def as_home(self, without: tuple[str, ...]) -> "Tree":
        """Return this tree as one that stands for a home folder."""
        dotfiles = Overlay(self, {}, removed=without)
        dotfiles.home = self.home or ""
        return dotfiles

    @cached_property
    def paths(self) -> list[str]:
        """Every file, link and submodule that git does not ignore, in order."""
        return sorted(self._list())

    @cached_property
    def home_paths(self) -> list[str]:
        """The paths under "~/", in order. They are kept apart, so that no project's glob sees them."""
        return sorted(self._list_home())

    def lists(self, path: str) -> bool:
        paths = self._paths_around(path)
        index = bisect_left(paths, path)
        return index < len(paths) and paths[index] == path

    def has_folder(self, folder: str) -> bool:
        paths = self._paths_around(folder)
        index = bisect_left(paths, folder)
        return index < len(paths) and paths[index].startswith(folder)

    def has(self, path: str) -> bool:
        """Whether the path is a listed file, or a folder that holds one. It has no final slash."""
        return self.lists(path) or self.has_folder(path + "/")

    def is_present(self, path: str) -> bool:
        return self.has(path) and not self.is_deleted(path)

    def under(self, prefix: str) -> list[str]:
        """Return the paths that start with the prefix."""
        paths = self._paths_around(prefix)
        return paths[bisect_left(paths, prefix) : bisect_left(paths, prefix + _LAST_CHARACTER)]

    def is_in_home(self, path: str) -> bool:
        """Whether the path is in the real home folder, which the tree has only on request."""
        return self.home == HOME and path.startswith(HOME)

    def get(self, path: str) -> Source | None:
        """Return the file at a path. Its own `path` is the real one, whichever link leads to it."""
        if path not in self._sources:
            self._sources[path] = self._read(path)
        return self._sources[path]

    def is_missing(self, path: str) -> bool:
        """Whether no checkout can have the path. An ignored file may be built, or a submodule hold it."""
        if self.is_in_home(path):
            return not (self.is_present(path) or self.exists_on_disk(path))
        if path == "." or path.partition("/")[0] in ("", "..", "~"):
            return False
        entry = path if self.has(path) else self._entry_on_the_way_to(path)
        if entry and not self.is_deleted(entry):
            return False
        return not (self.exists_on_disk(path) or self._is_in_gitignore(path))

    # What follows depends on where the files are stored.

    @property
    def shared(self) -> "Tree":
        """This tree without the personal files."""
        return self

    def is_personal(self, path: str) -> bool:
        """Whether the file is in the home folder, or is a project's personal file that git ignores."""
        return False

    def has_changed(self) -> bool:
        """Whether the disk now differs from what was read so far."""
        return False

    def get_even_if_ignored(self, path: str) -> Source | None:
        return self.get(path)

    def under_even_if_ignored(self, folder: str) -> list[str]:
        return self.under(folder)

    def exists_on_disk(self, path: str) -> bool:
        """Whether anything is at the path, even an ignored file or an empty folder."""
        return False

    def is_deleted(self, path: str) -> bool:
        """Whether a listed file or folder was removed from the disk, and git has not been told yet."""
        return False

    def is_left_untracked(self, path: str) -> bool:
        """Whether a path that git's index lacks is on the disk, so that `git add` was forgotten."""
        return False

    def real_path(self, path: str) -> str | None:
        """Return the path with every link in it followed, or None if that leads out of the root."""
        return path

    def link_target(self, path: str) -> str | None:
        """Return the target of a link as it is written, or None if the path is no link."""
        return None

    def submodule_commit(self, path: str) -> str | None:
        """Return the commit that a submodule is at, or None if the path is no submodule."""
        return None

    def is_tracked(self, path: str) -> bool:
        return False

    def get_from_git(self, path: str) -> Source | None:
        """Return git's copy of a file, without any change that is not staged yet."""
        return None

    def is_executable(self, path: str) -> bool:
        """Whether the file is executable in git, which is the mode that other people get."""
        return False

    def is_executable_here(self, path: str) -> bool:
        """Whether the file is executable as it is stored, even if git has not been told yet."""
        return self.is_executable(path)

    def has_lf_in_git(self, path: str) -> bool:
        """Whether git stores the file with LF, so that any CRLF in it belongs to this checkout alone."""
        return False

    @property
    def left_out(self) -> set[str]:
        """The files that were asked for so far, and that a sparse checkout does not have."""
        return set()

    def get_left_out(self, path: str) -> Source | None:
        """Read from git a file that a sparse checkout keeps off the disk."""
        return None

    def _list(self) -> Iterable[str]:
        return ()

    def _list_home(self) -> Iterable[str]:
        return ()

    def _paths_around(self, path: str) -> list[str]:
        return self.home_paths if self.home and path.startswith(HOME) else self.paths

    def _read(self, path: str) -> Source | None:
        return None

    def _reaches(self, path: str) -> bool:
        """Whether the path is listed, or leads through a link or a submodule that is."""
        return self.lists(path) or bool(self._entry_on_the_way_to(path))

    def _entry_on_the_way_to(self, path: str) -> str:
        first_unknown = next((each for each in folders_down_to(path) if not self.has_folder(each)), "")[:-1]
        return first_unknown if self.lists(first_unknown) else ""

    def _is_in_gitignore(self, path: str) -> bool:
        for folder in reversed([each for each in folders_down_to(path) if self.has_folder(each)]):
            if folder not in self._gitignores:
                source = self.get(folder + ".gitignore")
                self._gitignores[folder] = Patterns.of_gitignore(source.text if source else "")
            # The slash lets a pattern for folders count too: nobody knows what the path would be.
            if (verdict := self._gitignores[folder].match(path.removeprefix(folder) + "/")) is not None:
                return verdict
        return False


class Overlay(Tree):
    """Another tree with changes that exist only in memory, such as unsaved text or a planned fix."""

    def __init__(
        self,
        base: Tree,
        files: Mapping[str, str | bytes | None],
        *,
        removed: tuple[str, ...] = (),
        aliases: Iterable[str] = (),
    ) -> None:
        """`aliases` are more paths to list, which lead to the base's files through a link to a folder."""
        super().__init__()
        self._base, self.history = base, base.history
        self.home, self.home_folder = base.home, base.home_folder
        self._files = {path: Source(path, content) for path, content in files.items() if content is not None}
        self._gone = files.keys() - self._files.keys()
        self._removed = removed
        self._aliases = aliases

    @property
    def shared(self) -> Tree:
        if self._base.shared is self._base:
            return self
        files = {path: each.content for path, each in self._files.items() if not self.is_personal(path)}
        return self._base.shared.with_files({**dict.fromkeys(self._gone), **files}, self._removed)

    def under(self, prefix: str) -> list[str]:
        """A conversion adds each new skill to a tree of its own, which must not list all the paths again."""
        if self._removed or self._gone or self._aliases or self.home or len(self._files) > _FEW_FILES:
            return super().under(prefix)
        return sorted({*self._base.under(prefix), *(path for path in self._files if path.startswith(prefix))})

    def is_personal(self, path: str) -> bool:
        return self._base.is_personal(path)

    def has_changed(self) -> bool:
        return self._base.has_changed()

    def get_even_if_ignored(self, path: str) -> Source | None:
        return self._changed(path) or self._kept(path, self._base.get_even_if_ignored)

    def under_even_if_ignored(self, folder: str) -> list[str]:
        return sorted({*self.under(folder), *filter(self._keeps, self._base.under_even_if_ignored(folder))})

    def exists_on_disk(self, path: str) -> bool:
        return self._keeps(path) and self._base.exists_on_disk(path)

    def is_deleted(self, path: str) -> bool:
        is_added = any(f"{each}/".startswith(path + "/") for each in self._files)
        return not is_added and self._base.is_deleted(path)

    def is_left_untracked(self, path: str) -> bool:
        return self._base.is_left_untracked(path)

    def real_path(self, path: str) -> str | None:
        return path if path in self._files else self._base.real_path(path)

    def link_target(self, path: str) -> str | None:
        return None if path in self._files else self._base.link_target(path)

    def submodule_commit(self, path: str) -> str | None:
        return self._base.submodule_commit(path)

    def is_tracked(self, path: str) -> bool:
        return self._base.is_tracked(path)

    def get_from_git(self, path: str) -> Source | None:
        return self._base.get_from_git(path)

    def is_executable(self, path: str) -> bool:
        return self._base.is_executable(path)

    def is_executable_here(self, path: str) -> bool:
        return self._base.is_executable_here(path)

    def has_lf_in_git(self, path: str) -> bool:
        return self._base.has_lf_in_git(path)

    @property
    def left_out(self) -> set[str]:
        return self._base.left_out

    def get_left_out(self, path: str) -> Source | None:
        return self._base.get_left_out(path)

    def _list(self) -> Iterable[str]:
        kept = filter(self._keeps, self._base.paths) if self._removed or self._gone else self._base.paths
        added = {path for path in (*self._files, *self._aliases) if not self.is_in_home(path)}
        return [*kept, *(path for path in added if not (self._keeps(path) and self._base.lists(path)))]

    def _list_home(self) -> Iterable[str]:
        return {*self._base.home_paths, *filter(self.is_in_home, self._files)}

    def _read(self, path: str) -> Source | None:
        return self._changed(path) or self._kept(path, self._base.get)

    def _kept(self, path: str, get: Callable[[str], Source | None]) -> Source | None:
        """A link to a removed file leads nowhere."""
        source = get(path) if self._keeps(path) else None
        return source if source and source.path not in self._gone else None

    def _changed(self, path: str) -> Source | None:
        """A link to a changed file leads to the new content."""
        return self._files.get(self.real_path(path) or path) if self._files else None

    def _keeps(self, path: str) -> bool:
        return not (path.startswith(self._removed) or path in self._gone)


def folders_down_to(path: str) -> Iterator[str]:
    """Yield each folder on the way to a path: "", "api/" and "api/src/" for "api/src/a.py"."""
    end = 0
    yield ""
    while end := path.find("/", end) + 1:
        yield path[:end]
