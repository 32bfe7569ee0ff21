"""Which harness loads which file of a table."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import LISTED_INSTRUCTIONS, MAIN_INSTRUCTIONS
from harness_lint.formats.file_format import FileFormat
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.harnesses.search_path import (
    SHARED,
    Ownership,
    Plugin,
    PluginFile,
    SearchPath,
    When,
)
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.path_pattern import PathMatch
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import MAX_SETTING, Fault
from harness_lint.syntax.globs import glob_matcher, literal_start
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.syntax.values import strings_at
from harness_lint.tree.tree import Tree

TOP_NAMES = frozenset(
    lookup.location.top for harness in HARNESSES.values() for lookup in harness.search_paths
)
"""The folder and file names with which every location starts."""

_SHARED = frozenset(folder for harness in HARNESSES.values() for folder in harness.shared_folders)
_IN_SHARED = {
    "/".join(location.pattern.split("/")[:2])
    for harness in HARNESSES.values()
    for location in harness.path_patterns
    if location.top in _SHARED
}
_OWN = "|".join(map(re.escape, sorted(TOP_NAMES - _SHARED | _IN_SHARED)))
# A shared folder that is listed by itself is a link, which may lead to the harness's files.
_TOP_NAME = regex(
    rf"/(?:(?:{_OWN})(?![^/\0])" + "".join(rf"|{re.escape(each)}(?![^\0])" for each in _SHARED) + ")"
)
NAMED_IN_CONFIG = SearchPath("", MAIN_INSTRUCTIONS, SHARED)
LISTED_IN_CONFIG = SearchPath("", LISTED_INSTRUCTIONS, SHARED)

Admits = Callable[[str, str], bool]
"""Whether to look at a path, given the project folder that it was found in."""


class HarnessFile(NamedTuple):
    """A file that a harness loads."""

    harness: Harness
    search_path: SearchPath
    found: FoundFile

    @property
    def path(self) -> str:
        """The path at which the harness finds the file. It may lead through a link."""
        return self.found.path

    @property
    def source(self) -> Source:
        return self.found.source

    @property
    def project(self) -> str:
        """The folder of the file's project: "" for the root, otherwise such as "api/"."""
        return self.found.path_match.project

    @property
    def format(self) -> FileFormat:
        return self.search_path.format

    @property
    def is_outside_the_root(self) -> bool:
        """Whether the harness loads the file only when it is started in that folder."""
        return self.search_path.root_only and bool(self.found.path_match.project)

    @property
    def is_for_another_tool(self) -> bool:
        """Whether the file is meant for another tool, and only happens to have this name."""
        ownership = self.search_path.ownership
        return ownership.is_own and _has_neighbor(ownership, self.found.path_match, self.found.tree)

    @property
    def rank(self) -> int:
        """How early the harness looks there. A file that a config names comes last."""
        search_paths = self.harness.search_paths
        return search_paths.index(self.search_path) if self.search_path in search_paths else len(search_paths)

    def parse(self) -> Document | Fault:
        document = self.found.source.parse(self.format.syntax)
        if isinstance(document, Fault) or len(document.text) <= MAX_SETTING:
            return document
        return self.format.too_long_string_in(document) or document


def harness_by_id(harness_id: str) -> Harness:
    if harness_id not in HARNESSES:
        raise ValueError(f"unknown harness {harness_id!r}: choose from {', '.join(HARNESSES)}")
    return HARNESSES[harness_id]


def could_be_loaded(path: str) -> bool:
    """A quick test that most of a repository fails."""
    return bool(_TOP_NAME.search("/" + path))


def loadable_among(paths: Sequence[str]) -> list[str]:
    return list(_holding(_TOP_NAME, paths))


def _holding(pattern: re.Pattern[str], paths: Sequence[str]) -> Iterator[str]:
    """One search through them all, each between a slash and a zero, is far quicker than one in each."""
    listing = "\0/".join(["", *paths, ""])
    end = 0
    while found := pattern.search(listing, end):
        end = listing.index("\0", found.start())
        yield listing[listing.rindex("\0", 0, end) + 2 : end]


def is_in_a_location(path: str) -> bool:
    return could_be_loaded(path) and any(harness.search_path_of(path) for harness in HARNESSES.values())


def project_of(path: str) -> str:
    """The folder above the first harness folder or file of a path that could be loaded."""
    top = _TOP_NAME.search("/" + path)
    return path[: top.start()] if top else ""


def admit_all(path: str, project: str) -> bool:
    return True


def catalog(
    tree: Tree, admits: Admits = admit_all, loadable: Sequence[str] | None = None
) -> list[HarnessFile]:
    """Every harness's files, in the order of their paths. `loadable` spares a search for those paths."""
    paths = loadable_among(tree.paths) if loadable is None else loadable
    candidates = [(path, set(path.split("/"))) for path in paths]
    by_path: dict[str, list[HarnessFile]] = {}
    for harness in HARNESSES.values():
        for path, harness_file in _matches(harness, candidates, tree, admits).items():
            by_path.setdefault(path, []).append(harness_file)

    harness_files = []
    for path in sorted(by_path):
        for harness_file in by_path[path]:
            others = tuple(other.harness.id for other in by_path[path] if other is not harness_file)
            harness_files.append(
                harness_file._replace(found=harness_file.found._replace(compatible=others))
                if others
                else harness_file
            )
    return harness_files


def harness_file_at(harness: Harness, path: str, tree: Tree) -> HarnessFile | None:
    """How a harness loads one file of the table."""
    search_path, source = harness.search_path_of(path), tree.get(path)
    path_match = search_path and search_path.location.match(path)
    return (
        HarnessFile(harness, search_path, FoundFile(harness.id, path, path_match, source, tree))
        if search_path and path_match and source
        else None
    )


def paths_matching(glob: str, project: str, tree: Tree) -> list[str]:
    """Return the paths that a glob, or a plain path, in one of the project's configs names."""
    glob = posixpath.normpath(glob)
    folder = literal_start(glob)[: literal_start(glob).rfind("/") + 1]
    rest, base = glob.removeprefix(folder), posixpath.normpath(posixpath.join(project, folder) + ".")
    base = "" if base == "." else base + "/"
    if literal_start(rest) == rest:
        return [base + rest] if tree.get(base + rest) else []
    paths = tree.under(base + literal_start(rest))
    return [path for path in paths if glob_matcher(rest)(path.removeprefix(base))]


def hook_code_of(harness: Harness, paths: Iterable[str], admits: Admits) -> Iterator[tuple[str, PathMatch]]:
    """The scripts among these paths that it runs without being told to."""
    for path in paths if harness.hook_code else ():
        for location in harness.hook_code:
            if (
                location.top in path
                and (path_match := location.match(path))
                and admits(path, path_match.project)
            ):
                yield path, path_match


def could_be_links_in_plugins(paths: Sequence[str], candidates: Sequence[str]) -> Iterator[str]:
    """A plugin's folders, and what is right inside them. `candidates` are the paths that could be loaded."""
    for harness in HARNESSES.values():
        manifests = (search_path.location for search_path in harness.search_paths if search_path.published)
        if harness.plugins and any(location.match(path) for location in manifests for path in candidates):
            tops = "|".join(
                re.escape(search_path.location.top) for search_path in harness.plugins.search_paths
            )
            yield from _holding(re.compile(rf"/(?:{tops})(?:/[^/\0]*)?\0"), paths)


def plugins_of(harness: Harness, harness_files: Iterable[HarnessFile], tree: Tree) -> Iterable[Plugin]:
    if not harness.plugins:
        return ()
    manifests = {search_path for search_path in harness.search_paths if search_path.published}
    return harness.plugins.find((each.found for each in harness_files if each.search_path in manifests), tree)


def _matches(
    harness: Harness, candidates: list[tuple[str, set[str]]], tree: Tree, admits: Admits
) -> dict[str, HarnessFile]:
    found: dict[str, HarnessFile] = {}

    def add(search_path: SearchPath, path: str, path_match: PathMatch) -> None:
        if path not in found and admits(path, path_match.project) and (source := tree.get(path)):
            found[path] = HarnessFile(
                harness, search_path, FoundFile(harness.id, path, path_match, source, tree)
            )

    for search_path, path, path_match in _in_locations(harness, candidates):
        if not _is_passed_over(search_path, path_match, tree):
            add(search_path, path, path_match)
    plugins = plugins_of(harness, list(found.values()), tree)
    for search_path, path, path_match in chain.from_iterable(plugin.files for plugin in plugins):
        # Where a project has the same location, the plugin's reading is the one that is meant.
        if path in found and found[path].search_path.location.pattern == search_path.location.pattern:
            del found[path]
        add(search_path, path, path_match)
    for config in list(found.values()):
        for search_path, path, project in _configured_instructions(config):
            if (source := tree.get(path)) and not source.is_binary:
                add(search_path, path, PathMatch.of_file(path, project))
    return found


def _in_locations(harness: Harness, candidates: list[tuple[str, set[str]]]) -> Iterator[PluginFile]:
    tops = {search_path.location.top for search_path in harness.search_paths}
    for path, segments in candidates:
        for search_path in () if tops.isdisjoint(segments) else harness.search_paths:
            if search_path.location.top in segments and (path_match := search_path.location.match(path)):
                yield search_path, path, path_match
                break


def _is_passed_over(search_path: SearchPath, path_match: PathMatch, tree: Tree) -> bool:
    ownership = search_path.ownership
    is_hidden = ownership.when is When.NO_NEIGHBOR and _has_neighbor(ownership, path_match, tree)
    return is_hidden or search_path.skips(path_match.name)


def _has_neighbor(ownership: Ownership, path_match: PathMatch, tree: Tree) -> bool:
    return bool(ownership.neighbor) and tree.lists(path_match.renamed(ownership.neighbor))


def _configured_instructions(config: HarnessFile) -> Iterator[tuple[SearchPath, str, str]]:
    """Yield the search path, the path and the project of each instruction file that a config names."""
    file_format, project, tree = config.format, config.project, config.found.tree
    if not isinstance(file_format, ConfigFile) or config.is_outside_the_root:
        return
    if isinstance(document := config.parse(), Fault):
        return
    for glob in (glob for key in file_format.instruction_keys for glob in strings_at(document.value, key)):
        yield from ((LISTED_IN_CONFIG, path, project) for path in paths_matching(glob, project, tree))
    for name in (
        name for key in file_format.instruction_name_keys for name in strings_at(document.value, key)
    ):
        ending = "/" + posixpath.normpath(name)
        for path in (path for path in tree.under(project) if f"/{path}".endswith(ending)):
            yield NAMED_IN_CONFIG, path, path.removesuffix(posixpath.basename(path))
