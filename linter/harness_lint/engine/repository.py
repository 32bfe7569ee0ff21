"""A folder on disk as a file table. Links are followed inside the root, and never out of it."""

import os
from collections.abc import Iterator
from pathlib import Path

from harness_lint.adapters.catalog import TOP_NAMES, could_be_links_in_plugins, could_be_loaded
from harness_lint.engine.errors import RunError
from harness_lint.engine.listing import git_files, walk
from harness_lint.engine.scope import Scope
from harness_lint.pins.names import FOLDER
from harness_lint.primitives.files import Files, starting_with
from harness_lint.syntax.document import Document, Syntax
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source

_MAX_LINKED_FOLDERS = 4


def read_source(root: Path, path: str) -> Source:
    try:
        return Source(path, (root / path).read_bytes())
    except OSError as error:
        raise RunError(f"cannot read {path}: {error.strerror}") from None


def read_if_inside(root: Path, path: str) -> Source | None:
    """A file that may be absent. One that a link leads out of the root counts as absent."""
    file = root / path
    return read_source(root, path) if file.is_file() and file.resolve().is_relative_to(root) else None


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
        self._sources: dict[str, Source] = {}
        self._not_ignored = git_files(scope.root)
        if self._not_ignored is not None:
            self._listed = sorted(self._not_ignored)
        else:
            # With no git the root may be a home folder, so only what can matter to the named paths is walked.
            is_partial = scope.named and not (scope.root / FOLDER).is_dir()  # a pin may hold any file
            only = TOP_NAMES | {path.partition("/")[0] for path in scope.named} if is_partial else None
            self._listed = sorted(walk(scope.root, only))

        direct = {path: self._root / path for path in self._listed if could_be_loaded(path)}
        self.links = {path: str(link.readlink()) for path, link in direct.items() if link.is_symlink()}
        """The target of each link in a harness's locations, as it is spelt."""
        in_plugins = could_be_links_in_plugins(self._listed, list(direct))
        links = {*self.links, *(path for path in in_plugins if (self._root / path).is_symlink())}
        aliases = [alias for link in sorted(links) for alias in self._through(link, ())]
        self.files = Files([*self._listed, *aliases], self._read)
        self.candidates = [*direct, *aliases]
        """The few paths that are in a harness's folder, or have the name of one of its files."""

    def _through(self, link: str, followed: tuple[str, ...]) -> Iterator[str]:
        """The paths that a link to a folder adds."""
        target = self._resolve(link)
        if target is None or len(followed) == _MAX_LINKED_FOLDERS:
            return
        prefix = "" if target == "." else target + "/"
        if any(earlier.startswith(prefix) for earlier in followed):
            return
        for path in starting_with(prefix, self._listed):
            inner = self._through(path, (*followed, link)) if (self._root / path).is_symlink() else ()
            yield from (f"{link}/{each.removeprefix(prefix)}" for each in (path, *inner))

    def _resolve(self, path: str) -> str | None:
        """The path with no link in it, unless that is outside the root."""
        real = Path(os.path.realpath(self._root / path))
        return real.relative_to(self._root).as_posix() if real.is_relative_to(self._root) else None

    def _read(self, path: str) -> Source | None:
        """One source for each file, under its real path, however many links lead to it."""
        real = self._resolve(path)
        if real is None or (self._not_ignored is not None and real not in self._not_ignored):
            return None
        if real not in self._sources and (self._root / real).is_file():
            self._sources[real] = read_source(self._root, real)
        return self._sources.get(real)
