"""`--user`: add one person's own files to a project's."""

from collections.abc import Sequence
from pathlib import Path

from harness_lint.cli.home_folder import holds_the_home_folder, open_home, path_in_home
from harness_lint.cli.roots import scopes_of
from harness_lint.cli.trees import disk_tree, ignored_personal_files
from harness_lint.errors import RunError
from harness_lint.project.scope import Scope
from harness_lint.tree.personal import PersonalTree
from harness_lint.tree.tree import Tree

_ONE_PROJECT = "--user lints one project at a time: run it in that project's folder"


def user_scope(paths: Sequence[str]) -> Scope:
    """Return the one project that the paths are in, with the named paths of the home folder among its own."""
    in_home = {name: path_in_home(Path(name).expanduser()) for name in paths}
    others = [name for name in paths if not in_home[name]]
    scope, *more = scopes_of(others)
    if more:
        raise RunError(_ONE_PROJECT)
    if holds_the_home_folder(scope.root):
        scope = _in_the_working_folder(scope)
    is_whole = others and not scope.named
    return scope if is_whole else scope._replace(named=scope.named.union(filter(None, in_home.values())))


def _in_the_working_folder(scope: Scope) -> Scope:
    """Take the working folder for the project, where the home folder is itself a git repository."""
    here, named = Path.cwd().resolve(), [scope.root / each for each in scope.named]
    if any(holds_the_home_folder(here) or not each.is_relative_to(here) for each in named):
        raise RunError(_ONE_PROJECT)
    return Scope(here, frozenset(each.relative_to(here).as_posix() for each in named) - {"."})


def user_tree(scope: Scope) -> Tree:
    """The home folder is no project: to list its files as a project's would read the logins too."""
    home = open_home(scope.root)
    if holds_the_home_folder(scope.root) or path_in_home(scope.root):
        return PersonalTree(Tree(), {}, home)
    project = disk_tree(
        scope._replace(named=frozenset(each for each in scope.named if each.partition("/")[0] != "~"))
    )
    return PersonalTree(project, ignored_personal_files(project, scope.root), home)
