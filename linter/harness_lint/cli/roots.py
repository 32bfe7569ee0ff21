"""From the paths on a command line to the roots to lint, and what to report in each."""

from collections.abc import Sequence
from pathlib import Path

from harness_lint.discovery.candidates import TOP_NAMES
from harness_lint.errors import RunError
from harness_lint.project.exclusion import is_excluded_by_default
from harness_lint.project.scope import Scope
from harness_lint.tree.git import git_top_level


def scopes_of(paths: Sequence[str]) -> list[Scope]:
    if not paths:
        here = _here()
        return [Scope(git_top_level(here) or here)]
    by_root: dict[Path, set[str]] = {}
    for path in map(absolute, paths):
        root = _root_of(path)
        by_root.setdefault(root, set()).add(path.relative_to(root).as_posix())
    return [Scope(root, frozenset(() if "." in named else named)) for root, named in sorted(by_root.items())]


def _here() -> Path:
    try:
        return Path.cwd().resolve()
    except FileNotFoundError:
        raise RunError("the working folder does not exist any more") from None


def absolute(name: str) -> Path:
    """Make a path absolute.

    A link that a harness may load is not followed, since the harness knows it by its own name.
    """
    path = Path(name).absolute()
    if not path.is_symlink() or (path.is_dir() and not TOP_NAMES.intersection(path.parts)):
        return path.resolve()
    return path.parent.resolve() / path.name


def _root_of(path: Path) -> Path:
    is_folder = path.is_dir() and not path.is_symlink()
    folder = path if is_folder else path.parent
    if top_level := git_top_level(folder):
        project = above_harness_folder(folder, top_level)
        return (
            project
            if is_folder and is_excluded_by_default(project.relative_to(top_level).as_posix())
            else top_level
        )
    here = _here()
    is_in_a_harness_folder = here.name in TOP_NAMES or here.parent.name in TOP_NAMES
    if not is_folder and folder.is_relative_to(here) and not is_in_a_harness_folder:
        return here
    return above_harness_folder(folder, Path(folder.anchor))


def above_harness_folder(folder: Path, limit: Path) -> Path:
    """Return the project that a folder belongs to: `shop` for `shop/.claude/skills`."""
    inside = (
        parent for parent in (folder, *folder.parents) if parent != limit and parent.is_relative_to(limit)
    )
    return next((parent.parent for parent in inside if parent.name in TOP_NAMES), folder)
