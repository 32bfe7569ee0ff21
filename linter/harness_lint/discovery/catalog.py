"""Find the files in each harness's locations, in its plugins, and in the lists of its configs."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from harness_lint.discovery.candidates import loadable_among
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.home import match_at_home, search_paths_for
from harness_lint.discovery.named_files import (
    MORE_MAIN_INSTRUCTIONS,
    instruction_names,
    listed_instructions,
    listed_skills,
)
from harness_lint.formats.config_file import ConfigFile
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.harnesses.plugin_format import Plugin, PluginFile
from harness_lint.harnesses.search_path import SearchPath, When
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.path_pattern import PathMatch
from harness_lint.tree.tree import Tree

Admits = Callable[[str, str], bool]
"""Says whether to look at a path, given the folder of the project that it was found in."""


def admit_all(path: str, project: str) -> bool:
    return True


def catalog(
    tree: Tree, admits: Admits = admit_all, candidates: Sequence[str] | None = None
) -> list[HarnessFile]:
    """Return every harness's files, in the order of their paths. These are the files that have manifests."""
    paths = loadable_among(tree.paths) if candidates is None else candidates
    segments = [(path, set(path.split("/"))) for path in paths]
    by_path: dict[str, list[HarnessFile]] = {}
    for harness in HARNESSES.values():
        for path, file in _files_of(harness, segments, tree, admits).items():
            by_path.setdefault(path, []).append(file)
    for files in by_path.values():
        if any(file.search_path.published and file.project for file in files):
            # Nobody starts a harness in a plugin's folder, so its `.mcp.json` is not a project's.
            files[:] = [file for file in files if not _is_a_shared_config(file)]
        for file in files if len(files) > 1 else ():
            others = tuple(other.harness.id for other in files if other is not file)
            file.found = file.found._replace(compatible=others)
    return [file for path in sorted(by_path) for file in by_path[path]]


def hook_code_of(
    harness: Harness, paths: Iterable[str], tree: Tree, admits: Admits
) -> Iterator[tuple[str, PathMatch]]:
    """Yield the paths of code that the harness runs without being told to, such as OpenCode's plugins."""
    for path in paths if harness.hook_code else ():
        matches = [match_at_home(location, path, tree) for location in harness.home.hook_code]
        matches += (location.match(path) for location in harness.hook_code if not tree.is_in_home(path))
        if (path_match := next(filter(None, matches), None)) and admits(path, path_match.project):
            yield path, path_match


def plugins_of(harness: Harness, files: Iterable[HarnessFile], tree: Tree) -> Iterable[Plugin]:
    if not harness.plugins:
        return ()
    locations = set(harness.plugins.locations)
    found = ((each.search_path, each.found) for each in files if each.search_path in locations)
    return harness.plugins.find(found, tree)


def _is_a_shared_config(file: HarnessFile) -> bool:
    return isinstance(file.format, ConfigFile) and not file.search_path.ownership.is_own


def _files_of(
    harness: Harness, candidates: list[tuple[str, set[str]]], tree: Tree, admits: Admits
) -> dict[str, HarnessFile]:
    files: dict[str, HarnessFile] = {}

    def add(search_path: SearchPath, path: str, path_match: PathMatch) -> None:
        if path not in files and admits(path, path_match.project) and (source := tree.get(path)):
            file = HarnessFile(harness, search_path, FoundFile(harness.id, path, path_match, source, tree))
            is_hidden = search_path.ownership.when is When.NO_NEIGHBOR and file.has_neighbor
            if not (is_hidden or file.why_skipped):
                files[path] = file

    for search_path, path, path_match in _in_locations(harness, candidates, tree):
        if search_path.only_if(path, tree):
            add(search_path, path, path_match)
    plugins = plugins_of(harness, list(files.values()), tree)
    for search_path, path, path_match in chain.from_iterable(plugin.files for plugin in plugins):
        # If a file is both in a plugin and in a project's location of the same form, it is meant for the
        # plugin.
        if path in files and files[path].search_path.location.pattern == search_path.location.pattern:
            del files[path]
        add(search_path, path, path_match)
    for config in [each for each in files.values() if not each.is_outside_the_root]:
        for file in chain(_instructions_named_in(config), listed_skills(config)):
            add(file.search_path, file.path, file.found.path_match)
    return files


def _in_locations(
    harness: Harness, candidates: list[tuple[str, set[str]]], tree: Tree
) -> Iterator[PluginFile]:
    tops = {each.location.top for each in (*harness.search_paths, *harness.home.search_paths)}
    for path, segments in candidates:
        for search_path in () if tops.isdisjoint(segments) else search_paths_for(harness, path, tree):
            if search_path.location.top in segments and (path_match := search_path.location.match(path)):
                yield search_path, path, path_match
                break


def _instructions_named_in(config: HarnessFile) -> Iterator[HarnessFile]:
    yield from (file for _, _, files in listed_instructions(config) for file in files)
    tree = config.found.tree
    for name in () if config.search_path.at_home else instruction_names(config):
        ending = "/" + posixpath.normpath(name)
        for path in (path for path in tree.under(config.project) if f"/{path}".endswith(ending)):
            folder = path.removesuffix(posixpath.basename(path))
            if file := HarnessFile.elsewhere(config.harness, MORE_MAIN_INSTRUCTIONS, path, folder, tree):
                yield file
