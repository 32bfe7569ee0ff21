"""Find the files that are nearly, but not quite, where a harness looks."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from harness_lint.discovery.catalog import Admits, plugins_of
from harness_lint.discovery.elsewhere import has_table_of_servers
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.home import match_at_home
from harness_lint.discovery.links import path_held_by
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.harnesses.search_path import WrongPath
from harness_lint.spec.path_pattern import PathMatch
from harness_lint.tree.tree import Tree


class MisplacedFile(NamedTuple):
    """A file at a path where people expect a harness to load it, although the harness does not."""

    harness: Harness
    wrong_path: WrongPath
    path: str
    path_match: PathMatch

    @property
    def right_path(self) -> str:
        project = "" if self.wrong_path.is_for_the_home_folder else self.path_match.project
        return self.wrong_path.right.path_for(project, self.path_match.name)

    @property
    def stands_for_a_folder(self) -> bool:
        return self.wrong_path in self.harness.files_for_folders


def misplaced_among(paths: Iterable[str], tree: Tree, admits: Admits) -> Iterator[MisplacedFile]:
    """Yield the misplaced files among these paths and in the root folder."""
    by_top: dict[str, list[tuple[Harness, WrongPath]]] = {}
    at_root = []
    for harness in HARNESSES.values():
        for wrong_path in (*harness.wrong_paths, *harness.files_for_folders):
            by_top.setdefault(wrong_path.location.top, []).append((harness, wrong_path))
            at_root += [wrong_path.location.pattern] if wrong_path.root_only else []
    for path in dict.fromkeys((*paths, *filter(tree.lists, at_root))):
        if tree.home is not None and path.startswith(tree.home):
            yield from _at_home(path, tree, admits)
            continue
        for harness, wrong_path in (pair for segment in path.split("/") for pair in by_top.get(segment, ())):
            path_match = wrong_path.location.match(path) or _link_saved_as_text(path, wrong_path, tree)
            if not path_match or (wrong_path.root_only and path_match.project):
                continue
            misplaced = MisplacedFile(harness, wrong_path, path, path_match)
            if admits(path, path_match.project) and (not wrong_path.is_a_guess or _is_meant(misplaced, tree)):
                yield misplaced


def _at_home(path: str, tree: Tree, admits: Admits) -> Iterator[MisplacedFile]:
    for harness in HARNESSES.values():
        for wrong_path in harness.wrong_paths_at_home:
            if (path_match := match_at_home(wrong_path.location, path, tree)) and admits(
                path, path_match.project
            ):
                yield MisplacedFile(harness, wrong_path, path, path_match)


def _link_saved_as_text(path: str, wrong_path: WrongPath, tree: Tree) -> PathMatch | None:
    """Match a file that holds only the path of a folder, in the place of one skill's folder."""
    folder, _, name = path.rpartition("/")
    path_match = wrong_path.location.match(folder) if "." not in name else None
    source = tree.get(path) if path_match else None
    return path_match if source and path_held_by(source, tree) else None


def _is_meant(misplaced: MisplacedFile, tree: Tree) -> bool:
    return not tree.lists(misplaced.right_path) and has_table_of_servers(tree.get(misplaced.path))


def misplaced_in_plugins(
    harness_files: Sequence[HarnessFile], tree: Tree, admits: Admits
) -> Iterator[MisplacedFile]:
    published = [each for each in harness_files if each.search_path.published]
    for harness in HARNESSES.values():
        # One folder may be a plugin for several harnesses, each with files that the others do not load.
        for_others = {each.path for each in published if each.harness is not harness}
        for root, _ in plugins_of(harness, harness_files, tree):
            for wrong_path in harness.plugins.wrong_paths if harness.plugins else ():
                for path in tree.under(root + wrong_path.location.top):
                    if (
                        (path_match := wrong_path.location.match(path))
                        and path_match.project == root
                        and path not in for_others
                        and admits(path, root)
                    ):
                        yield MisplacedFile(harness, wrong_path, path, path_match)
