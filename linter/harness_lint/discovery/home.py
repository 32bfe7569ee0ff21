"""Tell the user's own files from a project's, in the home folder and in a dotfiles repository."""

from collections.abc import Iterator, Sequence

from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.harnesses.search_path import SearchPath
from harness_lint.spec.path_pattern import PathMatch, PathPattern
from harness_lint.tree.tree import HOME, Tree

_HOMES = [harness.home for harness in HARNESSES.values()]
PRIVATE = tuple(path for home in _HOMES for path in home.private)
"""The starts of the paths of logins and transcripts, from the home folder."""


def home_patterns() -> Iterator[PathPattern]:
    """Yield where the harnesses look in the home folder, and where people wrongly expect them to."""
    for harness in HARNESSES.values():
        yield from (each.location for each in harness.home.search_paths)
        yield from (each.location for each in harness.wrong_paths_at_home)
        yield from harness.home.hook_code


def match_at_home(location: PathPattern, path: str, tree: Tree) -> PathMatch | None:
    """In a dotfiles repository any folder may stand for the home folder, as with GNU Stow."""
    path_match = None if tree.home is None else location.match(path)
    return path_match if path_match and (not tree.home or path_match.project == HOME) else None


def search_paths_for(harness: Harness, path: str, tree: Tree) -> Sequence[SearchPath]:
    """Return the locations that the path can be in. A dotfiles repository may have a project's files too."""
    if tree.home is None:
        return harness.search_paths
    is_the_users = tree.is_in_home(path) or any(
        match_at_home(each.location, path, tree) for home in _HOMES for each in home.search_paths
    )
    if not is_the_users:
        return harness.search_paths
    return [each for each in harness.home.search_paths if match_at_home(each.location, path, tree)]


def candidates_at_home(tree: Tree) -> Iterator[str]:
    """Yield the paths that could be loaded as the user's own."""
    yield from tree.home_paths
    if tree.home == "":
        starts = {"/" + each.literal_start for each in home_patterns()}
        yield from (path for path in tree.paths if any(start in "/" + path for start in starts))


def as_dotfiles(tree: Tree) -> Tree:
    """The repository may be the home folder itself. A login there is searched only if git has it."""
    private = (path for start in PRIVATE for path in tree.under(start) if not tree.is_tracked(path))
    return tree.as_home(without=tuple(private))
