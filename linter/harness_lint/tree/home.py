"""The config files in a home folder, and nothing else from there."""

import os
import stat
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from harness_lint.syntax.source import Source
from harness_lint.tree.disk import NEVER_WALKED, is_a_possible_path, stamp_of
from harness_lint.tree.stored_source import StoredSource
from harness_lint.tree.tree import HOME

_PROSE_OR_SCRIPT = (".md", ".mdc", ".sh", ".bash", ".zsh", ".ps1", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb")
_OF_THE_SYSTEM = ("/etc/", "/private/etc/", "/Library/")


class HomeLayout(NamedTuple):
    """What the harnesses keep in a home folder. Each path starts with "~/", and a folder ends in a slash."""

    starts: Collection[str]
    """The files and folders in which to look for config."""
    is_config: Callable[[str], bool]
    moved: Mapping[str, str]
    """Where environment variables have put some of them."""
    private: Collection[str]
    """The starts of the paths of logins and transcripts."""
    extracts: Mapping[str, Callable[[str], str]]
    """For a file that holds config among other things, what blanks out those other things."""


class Home:
    """Links are followed wherever they lead, since dotfiles are often installed as links."""

    def __init__(self, folder: Path, layout: HomeLayout) -> None:
        self.folder, self._layout = folder, layout
        self._moved = {name: Path(path).expanduser().absolute() for name, path in layout.moved.items()}
        self._sources: dict[Path, Source | None] = {}
        self._stamps: dict[Path, object] = {}

    @cached_property
    def paths(self) -> frozenset[str]:
        """The config files, each under its usual path, even if a variable has moved it."""
        return frozenset(path for start in self._layout.starts for path in self._walk(start, ()))

    def usual_path(self, file: Path) -> str | None:
        """Return the path from "~/" of an absolute path, or None outside the home and any moved folder."""
        places = [*self._moved.items(), (HOME, self.folder), (HOME, self.folder.resolve())]
        for name, place in places:
            if file.is_relative_to(place):
                return (name + file.relative_to(place).as_posix()).removesuffix(".").removesuffix("/")
        return None

    def is_config_or_private(self, path: str) -> bool:
        return self._layout.is_config(path) or path.startswith(tuple(self._layout.private))

    def may_lint(self, path: str) -> bool:
        """Whether the text of a file that is open in an editor can stand for the file."""
        is_mixed = _real(self.on_disk(path)) in self._extracts
        return not is_mixed and bool(self._layout.is_config(path) or self.read(path))

    def has_moved_to(self, path: str) -> bool:
        return any(map(Path(path).is_relative_to, self._moved.values()))

    def on_disk(self, path: str) -> Path:
        """A command that names a moved folder by its usual path gets what is really at that path."""
        as_written = self.folder / path.removeprefix(HOME)
        return (
            as_written if path not in self.paths and os.path.lexists(as_written) else self._moved_path(path)
        )

    def name_of(self, path: str) -> str:
        """Return the one name under which a file is reported, however many links lead to it."""
        return self._names.get(_real(self.on_disk(path))) or self._shown(self.on_disk(path))

    def broken_link(self, path: str) -> str | None:
        """Return the relative path to the target, if this is a link that leads nowhere."""
        link = self.on_disk(path)
        if not link.is_symlink() or os.path.exists(link):  # noqa: PTH110 Path raises if it may not look
            return None
        target = self._shown(_real(link)) if _real(link) != link else path
        return os.path.relpath(target, path.rpartition("/")[0]) if target.startswith(HOME) else None

    def read(self, path: str) -> Source | None:
        """Beyond the config, only a page or a script that the config names can be read."""
        if not is_a_possible_path(path.lstrip("/")):
            return None
        real = _real(self.on_disk(path))
        status = _status(real)
        self._stamps.setdefault(real, stamp_of(status))
        if not (status and stat.S_ISREG(status.st_mode)) or real.as_posix().startswith(self._never_read):
            return None
        is_named = real.name.endswith(_PROSE_OR_SCRIPT) or (status.st_mode & stat.S_IXUSR and not real.suffix)
        if real not in self._sources and (real in self._names or is_named):
            source: Source = StoredSource(self.name_of(path), status.st_size, lambda: real.open("rb"))
            if extract := self._extracts.get(real):
                source = Source(source.path, extract(source.text), is_whole=False)
            self._sources[real] = source
        return self._sources.get(real)

    def has_changed(self) -> bool:
        has_new_content = any(stamp_of(_status(file)) != stamp for file, stamp in self._stamps.items())
        return has_new_content or Home(self.folder, self._layout).paths != self.paths

    @cached_property
    def _names(self) -> dict[Path, str]:
        """A file's own path is preferred to that of a link."""
        files = sorted(map(self._moved_path, self.paths), key=lambda file: (_real(file) != file, file))
        return {_real(file): self._shown(file) for file in reversed(files)}

    @cached_property
    def _extracts(self) -> dict[Path, Callable[[str], str]]:
        return {_real(self._moved_path(path)): extract for path, extract in self._layout.extracts.items()}

    @cached_property
    def _never_read(self) -> tuple[str, ...]:
        places = (
            (place, path.endswith("/"))
            for path in self._layout.private
            for place in (self._moved_path(path), self.folder / path.removeprefix(HOME))
        )
        return (
            *_OF_THE_SYSTEM,
            *(_real(place).as_posix() + "/" * is_a_folder for place, is_a_folder in places),
        )

    def _moved_path(self, path: str) -> Path:
        for name, place in self._moved.items():
            if path == name or (name.endswith("/") and f"{path}/".startswith(name)):
                return place / path[len(name) :]
        return self.folder / path.removeprefix(HOME)

    def _shown(self, file: Path) -> str:
        home = next(filter(file.is_relative_to, (self.folder, self.folder.resolve())), None)
        return HOME + file.relative_to(home).as_posix() if home else file.as_posix()

    def _walk(self, path: str, above: tuple[Path, ...]) -> Iterator[str]:
        """A hidden entry is left out: it is a harness's own, such as its built-in skills, or is an `.env`."""
        file = self._moved_path(path)
        if not os.path.isdir(file):  # noqa: PTH112 Path raises if it may not look
            is_broken = os.path.islink(file) and not _status(file)  # noqa: PTH114
            if is_broken or (_status(file) and self._layout.is_config(path)):
                yield path.removesuffix("/")
        elif (
            (above or path.endswith("/")) and (real := _real(file)) not in above and os.access(real, os.R_OK)
        ):
            for entry in real.iterdir():
                if not (entry.name.startswith(".") or entry.name in NEVER_WALKED):
                    yield from self._walk(f"{path.removesuffix('/')}/{entry.name}", (*above, real))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None
