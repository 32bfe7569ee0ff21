"""The fields with which a harness package says what the harness keeps in the user's home folder."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from harness_lint.harnesses.search_path import SearchPath, WrongPath
from harness_lint.manifests.types import Manifest
from harness_lint.spec.path_pattern import PathPattern


class Move(NamedTuple):
    """An environment variable that puts a file or a folder somewhere else."""

    path: str
    variable: str
    below: str = ""
    """The new path, from the folder that the variable names."""


class HomeFolder(NamedTuple):
    """Every path starts from the home folder, and that of a folder ends in a slash."""

    search_paths: Sequence[SearchPath] = ()
    wrong_paths: Sequence[WrongPath] = ()
    """A project's wrong paths count too, where their right path is also right here."""
    hook_code: Sequence[PathPattern] = ()
    moves: Sequence[Move] = ()
    private: Collection[str] = ()
    """The starts of the paths of logins and transcripts. These are not read, even through a link."""
    mixed_files: Mapping[str, Callable[[str], Mapping[str, Sequence[str]]]] = {}
    """The JSON files that hold logins or history too. Each function takes a project's absolute path, and says
    which parts to keep: for each key that the file's format reads, the keys that lead to its value."""
    beats_the_project: Collection[type[Manifest]] = ()
    """The kinds of primitive for which the user's hides a project's of the same name."""
    loses_to_the_project: Collection[type[Manifest]] = ()
    hooks_start_in: str = ""
    """The folder in which the user's hooks start, if not in whichever project is open."""


def inside(folder: str, names: str) -> list[str]:
    """`names` are separated by spaces."""
    return [f"{folder}/{name}" for name in names.split()]
