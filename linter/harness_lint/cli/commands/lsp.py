"""`harness-lint lsp`."""

import gc
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from pathlib import Path

import click

from harness_lint.cli.home_folder import holds_the_home_folder, home_folder, open_home, path_in_home
from harness_lint.cli.jobs import config_and_rules
from harness_lint.cli.roots import above_harness_folder, absolute
from harness_lint.cli.trees import tree_of_one_person
from harness_lint.cli.user import user_tree
from harness_lint.engine.baseline import load_baseline
from harness_lint.engine.lint import Job
from harness_lint.lsp.workspace import Projects, RootAndPath
from harness_lint.project.scope import Scope
from harness_lint.tree.git import git_top_level
from harness_lint.tree.tree import Tree
from harness_lint.triage.files import may_be_an_agent_file

_THRESHOLDS_OF_COLLECTION = (50_000, 1, 1)
"""A lint's objects outlive the first collections, so the later ones must not be rare."""


@click.command()
@click.option(
    "--stdio", is_flag=True, hidden=True, help="Some editors pass this. There is no other transport."
)
def lsp(stdio: bool) -> int:
    """Run the language server, on standard input and output."""
    from harness_lint.lsp.server import Server  # slow to import, and `--help` imports every command

    server, output = Server(projects_among), sys.stdout.buffer
    # Unlike a lint, this process lives on. What is imported stays too, and need not be searched for garbage.
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS_OF_COLLECTION)
    with redirect_stdout(sys.stderr):  # another package's rule may print
        return server.serve(sys.stdin.buffer, output)


def projects_among(folders: Callable[[], Sequence[Path]]) -> Projects:
    """`folders` returns those that are open in the editor."""
    return Projects(lambda file: _place_of(file, folders()), _open_tree, _job_for)


def _place_of(file: Path, folders: Sequence[Path]) -> RootAndPath | None:
    """To open one of the user's own files is to ask for its lint, as `--user` does."""
    if path := path_in_home(file):
        return RootAndPath(home_folder(), path) if open_home().may_lint(path) else None
    file = absolute(str(file))
    around = (each for each in map(Path.resolve, folders) if file.parent.is_relative_to(each))
    roots = (git_top_level(file.parent), *around, above_harness_folder(file.parent, Path(file.anchor)))
    root = next(
        (each for each in roots if each and not (holds_the_home_folder(each) or path_in_home(each))), None
    )
    return (
        RootAndPath(root, file.relative_to(root).as_posix())
        if root and may_be_an_agent_file(str(file))
        else None
    )


def _open_tree(scope: Scope) -> Tree:
    return user_tree(scope) if scope.root == home_folder() else tree_of_one_person(scope)


def _job_for(scope: Scope, tree: Tree) -> Job:
    return Job(scope, tree, *config_and_rules(scope.root, tree), load_baseline(tree))
