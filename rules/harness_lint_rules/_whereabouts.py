"""Find out what became of a file or a folder that is not where its name says."""

import posixpath
import shlex
from collections.abc import Iterable, Iterator

from harness_lint.engine.rule import Load, Project
from harness_lint.formats.imports import relative_to
from harness_lint.secrets.masking import mask
from harness_lint.tree.tree import Tree, folders_down_to

_MOST_RENAMES = 10


def present_name(path: str, tree: Tree) -> str | None:
    """Return the name that a renamed file or folder has today."""
    name: str | None = path
    for _ in range(_MOST_RENAMES):
        if (name := name and tree.history.renamed_to(name)) and tree.has(name):
            return name
    return None


def relinking(path: str, target: str) -> str:
    """Return the advice for a file that holds only the path of its target."""
    words = " ".join(shlex.quote(mask(each)) for each in (relative_to(path, target), path))
    return f"it is a link that was saved as text; make it again: ln -sfn {words}"


def first_missing_part(path: str, tree: Tree) -> str:
    """Return the outermost folder on the way that is missing too, or else the path."""
    return next((folder for folder in folders_down_to(path) if not tree.has_folder(folder)), path)


def ending_in(name: str, project: Project, *, at_home: bool = False) -> Iterator[str]:
    """Yield the files and folders, at any depth, whose paths end in this relative path."""
    named = project.once(_by_last_part).get(posixpath.basename(name), ())
    paths = (path for path in named if at_home or not project.tree.is_in_home(path))
    return (path for path in paths if f"/{path}".endswith(f"/{name}") and project.tree.is_present(path))


def _by_last_part(project: Project) -> dict[str, list[str]]:
    by_name: dict[str, list[str]] = {}
    seen = set[str]()
    for path in (*project.tree.paths, *project.tree.home_paths):
        while path and path not in seen:
            seen.add(path)
            above, _, name = path.rpartition("/")
            by_name.setdefault(name, []).append(path)
            path = above
    return by_name


def forgotten(paths: Iterable[str], tree: Tree) -> str | None:
    """Return the advice for a missing file, if it is only missing from the commit."""
    path = next(filter(tree.is_left_untracked, paths), None)
    return path and f"it is on the disk, but not in the commit; run: git add {shlex.quote(mask(path))}"


def absence_of(path: str, tree: Tree, holder: str = "repository") -> str:
    return "is not there" if tree.is_in_home(path) else f"is not in the {holder}"


def may_be_installed_apart(path: str, load: Load) -> bool:
    """Whether a dotfiles repository lacks the path's folder, and so need not hold the file."""
    tree = load.found.tree
    if not load.search_path.at_home or tree.is_in_home(path):
        return False
    return not (tree.has_folder(posixpath.dirname(path) + "/") or tree.history.was_deleted(path))
