"""A folder on disk as a file table. Links are followed inside the root, and never out of it."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from harness_lint.context.pins.names import FOLDER
from harness_lint.discovery.catalog import TOP_NAMES, could_be_links_in_plugins, loadable_among
from harness_lint.errors import RunError, unreadable
from harness_lint.project.scope import Scope
from harness_lint.syntax.document import Document, Syntax
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source
from harness_lint.tree.disk_source import DiskSource
from harness_lint.tree.git import git_files, git_left_out, git_staged, walk
from harness_lint.tree.text_links import TextLinks
from harness_lint.tree.tree import Tree

_MAX_LINKED_FOLDERS = 4


def read_source(root: Path, path: str) -> Source:
    try:
        return Source(path, (root / path).read_bytes())
    except OSError as error:
        raise unreadable(path, error) from None


def read_if_inside(root: Path, path: str) -> Source | None:
    """A file that may be absent. One that a link leads out of the root counts as absent."""
    file = root / path
    return read_source(root, path) if file.is_file() and file.resolve().is_relative_to(root) else None


def read_if_left_out(root: Path, path: str) -> Source | None:
    """A file that a sparse checkout keeps off the disk."""
    content = git_left_out(root, path) and git_staged(root, path)
    return Source(path, content) if content else None


def parsed_or_refused(source: Source, syntax: Syntax, remedy: str = "") -> Document:
    """A file that the run cannot go on without."""
    document = source.parse(syntax)
    if isinstance(document, Fault):
        line = source.line_at(document.span.start)
        raise RunError(f"{source.path}:{line} does not parse: {document.cause}; {remedy or document.remedy}")
    return document


class Repository:
    def __init__(self, scope: Scope) -> None:
        self._root = scope.root
        self._prefix = os.path.join(scope.root, "")  # noqa: PTH118 joining paths took a tenth of a large run
        self._sources: dict[str, Source] = {}
        self._statuses: dict[str, os.stat_result | None] = {}
        self._real_folders = {"": True}
        self.absent: set[str] = set()
        """The files that were wanted so far, and that git lists but the disk lacks."""
        listed = git_files(scope.root)
        self._obeys_git = listed is not None
        if listed is None:
            # With no git the root may be a home folder, so only what can matter to the named paths is walked.
            is_partial = scope.named and not (scope.root / FOLDER).is_dir()  # a pin may hold any file
            only = TOP_NAMES | {path.partition("/")[0] for path in scope.named} if is_partial else None
            listed = list(walk(scope.root, only))
        self._text_links = TextLinks(scope.root)
        self._listed = Tree(listed, self._read)

        direct = loadable_among(self._listed.paths)
        self.links = {path: self._target_of(path) for path in filter(self._is_link, direct)}
        """The target of each link in a harness's locations, as it is spelt."""
        links = {*self.links, *filter(self._is_link, could_be_links_in_plugins(self._listed.paths, direct))}
        aliases = [alias for link in sorted(links) for alias in self._through(link, ())]
        self.files = Tree([*listed, *aliases], self._read) if aliases else self._listed
        self.candidates = sorted([*direct, *aliases])
        """The few paths that are in a harness's folder, or have the name of one of its files."""

    def real_path(self, path: str) -> str | None:
        """The path with no link in it, unless that is outside the root."""
        if self._text_links.targets:
            if not (followed := self._text_links.followed(path)):
                return None
            path = followed
        if self._is_real_folder(path.rpartition("/")[0]) and not self._is_link(path):
            return path
        real = Path(os.path.realpath(self._root / path))
        return real.relative_to(self._root).as_posix() if real.is_relative_to(self._root) else None

    def _through(self, link: str, followed: tuple[str, ...]) -> Iterator[str]:
        """The paths that a link to a folder adds."""
        target = self.real_path(link)
        if target is None or len(followed) == _MAX_LINKED_FOLDERS:
            return
        prefix = "" if target == "." else target + "/"
        if any(earlier.startswith(prefix) for earlier in followed):
            return
        for path in self._listed.under(prefix):
            inner = self._through(path, (*followed, link)) if self._is_link(path) else ()
            yield from (f"{link}/{each.removeprefix(prefix)}" for each in (path, *inner))

    def _read(self, path: str) -> Source | None:
        """One source for each file, under its real path, however many links lead to it."""
        real = self.real_path(path)
        if real is None or (self._obeys_git and not self._listed.lists(real)):
            return None
        if not (status := self._status(real)):
            self.absent.add(real)
        elif real not in self._sources and stat.S_ISREG(status.st_mode):
            self._sources[real] = DiskSource(real, self._prefix + real, status.st_size)
        return self._sources.get(real)

    def _is_real_folder(self, folder: str) -> bool:
        if folder not in self._real_folders:
            is_below_one = self._is_real_folder(folder.rpartition("/")[0])
            status = self._status(folder) if is_below_one else None
            # On Windows, a junction is a folder with this tag, and leads elsewhere as a link does.
            is_plain = status and stat.S_ISDIR(status.st_mode) and not getattr(status, "st_reparse_tag", 0)
            self._real_folders[folder] = bool(is_plain)
        return self._real_folders[folder]

    def _is_link(self, path: str) -> bool:
        status = self._status(path)
        return status is not None and (stat.S_ISLNK(status.st_mode) or path in self._text_links.targets)

    def _target_of(self, link: str) -> str:
        return self._text_links.targets.get(link) or (self._root / link).readlink().as_posix()

    def _status(self, path: str) -> os.stat_result | None:
        if path not in self._statuses:
            try:
                self._statuses[path] = os.lstat(self._prefix + path)
            except PermissionError as error:
                raise unreadable(path, error) from None
            except OSError:
                self._statuses[path] = None
        return self._statuses[path]
