"""Choose what a command reads: the disk, git's index, or one of them with text from standard input."""

import sys
from collections.abc import Callable
from pathlib import Path

from harness_lint.discovery.candidates import TOP_NAMES, loadable_among, project_of
from harness_lint.errors import RunError
from harness_lint.harnesses import HARNESSES
from harness_lint.project.own_files import PINS_FOLDER, SYNC_FOLDER
from harness_lint.project.scope import Scope
from harness_lint.syntax.faults import MAX_SEARCHED_BYTES
from harness_lint.tree.disk import DiskTree
from harness_lint.tree.git import NoGitError, git_ignores_any
from harness_lint.tree.personal import PersonalTree
from harness_lint.tree.tree import Tree

OpenTree = Callable[[Scope], Tree]


def disk_tree(scope: Scope) -> Tree:
    """Without git the root may be a home folder, so only what can matter to the named paths is walked."""
    # A pin or a copy may come from any file.
    if not scope.named or any((scope.root / each).is_dir() for each in (PINS_FOLDER, SYNC_FOLDER)):
        return DiskTree(scope.root, named=scope.named)
    return DiskTree(scope.root, TOP_NAMES | {path.partition("/")[0] for path in scope.named}, scope.named)


def ignored_personal_files(tree: Tree, root: Path) -> dict[str, str | bytes]:
    """Read the files such as `settings.local.json`, which git ignores and a harness loads all the same."""
    names = {
        each.location.pattern
        for harness in HARNESSES.values()
        for each in harness.search_paths
        if each.personal
    }
    folders = {"", *map(project_of, loadable_among(tree.paths))}
    sources = filter(None, (tree.get_even_if_ignored(folder + name) for folder in folders for name in names))
    return {source.path: source.content for source in sources if git_ignores_any(root, [source.path])}


def tree_of_one_person(scope: Scope) -> Tree:
    """Return the disk, on which a personal file that git ignores may hold own paths and tokens."""
    tree = disk_tree(scope)
    ignored = ignored_personal_files(tree, scope.root)
    return PersonalTree(tree, ignored, None) if ignored else tree


def staged_tree(scope: Scope) -> Tree:
    from harness_lint.tree.git_tree import GitTree

    try:
        return GitTree.of_index(scope.root)
    except NoGitError as error:
        raise RunError(f"--staged needs git: {error}") from None


def with_stdin(open_tree: OpenTree) -> OpenTree:
    """Put standard input in place of the one file that the scope names."""
    # One byte past the limit is enough to report the file as too large.
    content = sys.stdin.buffer.read(MAX_SEARCHED_BYTES + 1)

    def open_with_stdin(scope: Scope) -> Tree:
        tree, [path] = open_tree(scope), scope.named
        # An editor saves through a link, so it is the link's target that changes.
        return tree.with_files({tree.real_path(path) or path: content})

    return open_with_stdin
