"""Which harness loads which file of a table."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import LISTED_INSTRUCTIONS, PLAIN_INSTRUCTIONS
from harness_lint.formats.file_format import Place
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Found, Harness, Lookup, Plugin
from harness_lint.spec.found_file import Site
from harness_lint.spec.path_pattern import Spot, glob_regex
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import MAX_SETTING, Fault
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import strings_at
from harness_lint.tree.tree import Files

TOP_NAMES = frozenset(lookup.location.top for harness in HARNESSES.values() for lookup in harness.lookups)
"""The folder and file names with which every location starts."""

_SHARED = frozenset(folder for harness in HARNESSES.values() for folder in harness.shared_folders)
_IN_SHARED = {
    "/".join(location.pattern.split("/")[:2])
    for harness in HARNESSES.values()
    for location in harness.locations
    if location.top in _SHARED
}
_OWN = "|".join(map(re.escape, sorted(TOP_NAMES - _SHARED | _IN_SHARED)))
# A shared folder that is listed by itself is a link, which may lead to the harness's files.
_TOP_NAME = regex(
    rf"/(?:(?:{_OWN})(?![^/\0])" + "".join(rf"|{re.escape(each)}(?![^\0])" for each in _SHARED) + ")"
)
NAMED_IN_CONFIG = Lookup("", PLAIN_INSTRUCTIONS, borrowed=True)
_LISTED_IN_CONFIG = Lookup("", LISTED_INSTRUCTIONS, borrowed=True)

Admits = Callable[[str, str], bool]
"""Whether to look at a path, given the project folder that it was found in."""


class Match(NamedTuple):
    """A file that a harness loads."""

    harness: Harness
    lookup: Lookup
    site: Site

    @property
    def place(self) -> Place:
        return self.lookup.place

    @property
    def is_misplaced(self) -> bool:
        """Whether the harness loads the file only when it is started in that folder."""
        return self.lookup.root_only and bool(self.site.spot.project)

    @property
    def is_foreign(self) -> bool:
        """Whether the file is meant for another tool, and only happens to have this name."""
        marker = self.lookup.foreign_beside
        return bool(marker and self.site.files.lists(self.site.spot.renamed(marker)))

    @property
    def rank(self) -> int:
        """How early the harness looks there. A file that a config names comes last."""
        lookups = self.harness.lookups
        return lookups.index(self.lookup) if self.lookup in lookups else len(lookups)

    def parse(self) -> Document | Fault:
        document = self.site.source.parse(self.place.syntax)
        if isinstance(document, Fault) or len(document.text) <= MAX_SETTING:
            return document
        return self.place.overlong_in(document) or document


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
    return could_be_loaded(path) and any(harness.lookup_of(path) for harness in HARNESSES.values())


def project_of(path: str) -> str:
    """The folder above the first harness folder or file of a path that could be loaded."""
    top = _TOP_NAME.search("/" + path)
    return path[: top.start()] if top else ""


def admit_all(path: str, project: str) -> bool:
    return True


def catalog(files: Files, admits: Admits = admit_all, loadable: Sequence[str] | None = None) -> list[Match]:
    """Every harness's files, in the order of their paths. `loadable` spares a search for those paths."""
    paths = loadable_among(files.paths) if loadable is None else loadable
    candidates = [(path, set(path.split("/"))) for path in paths]
    by_path: dict[str, list[Match]] = {}
    for harness in HARNESSES.values():
        for path, match in _matches(harness, candidates, files, admits).items():
            by_path.setdefault(path, []).append(match)

    matches = []
    for path in sorted(by_path):
        for match in by_path[path]:
            others = tuple(other.harness.id for other in by_path[path] if other is not match)
            matches.append(match._replace(site=match.site._replace(compatible=others)) if others else match)
    return matches


def match_of(harness: Harness, path: str, files: Files) -> Match | None:
    """How a harness loads one file of the table."""
    lookup, source = harness.lookup_of(path), files.get(path)
    spot = lookup and lookup.location.match(path)
    return (
        Match(harness, lookup, Site(harness.id, path, spot, source, files))
        if lookup and spot and source
        else None
    )


def paths_matching(glob: str, project: str, files: Files) -> Iterator[str]:
    """Those that a glob in one of the project's configs names."""
    pattern = re.compile(re.escape(project) + glob_regex(glob))
    return filter(pattern.fullmatch, files.under(project + glob.partition("*")[0]))


def hook_code_of(harness: Harness, paths: Iterable[str], admits: Admits) -> Iterator[tuple[str, Spot]]:
    """The scripts among these paths that it runs without being told to."""
    for path in paths if harness.hook_code else ():
        for location in harness.hook_code:
            if location.top in path and (spot := location.match(path)) and admits(path, spot.project):
                yield path, spot


def could_be_links_in_plugins(paths: Sequence[str], candidates: Sequence[str]) -> Iterator[str]:
    """A plugin's folders, and what is right inside them. `candidates` are the paths that could be loaded."""
    for harness in HARNESSES.values():
        manifests = (lookup.location for lookup in harness.lookups if lookup.published)
        if harness.plugins and any(location.match(path) for location in manifests for path in candidates):
            tops = "|".join(re.escape(lookup.location.top) for lookup in harness.plugins.lookups)
            yield from _holding(re.compile(rf"/(?:{tops})(?:/[^/\0]*)?\0"), paths)


def plugins_of(harness: Harness, matches: Iterable[Match], files: Files) -> Iterable[Plugin]:
    if not harness.plugins:
        return ()
    manifests = {lookup for lookup in harness.lookups if lookup.published}
    return harness.plugins.find((each.site for each in matches if each.lookup in manifests), files)


def _matches(
    harness: Harness, candidates: list[tuple[str, set[str]]], files: Files, admits: Admits
) -> dict[str, Match]:
    found: dict[str, Match] = {}

    def add(lookup: Lookup, path: str, spot: Spot) -> None:
        if path not in found and admits(path, spot.project) and (source := files.get(path)):
            found[path] = Match(harness, lookup, Site(harness.id, path, spot, source, files))

    for lookup, path, spot in _in_locations(harness, candidates):
        if not _is_passed_over(lookup, spot, files):
            add(lookup, path, spot)
    plugins = plugins_of(harness, list(found.values()), files)
    for lookup, path, spot in chain.from_iterable(plugin.files for plugin in plugins):
        # Where a project has the same location, the plugin's reading is the one that is meant.
        if path in found and found[path].lookup.location.pattern == lookup.location.pattern:
            del found[path]
        add(lookup, path, spot)
    for config in list(found.values()):
        for lookup, path, project in _configured_instructions(config):
            if (source := files.get(path)) and not source.is_binary:
                add(lookup, path, Spot.of_file(path, project))
    return found


def _in_locations(harness: Harness, candidates: list[tuple[str, set[str]]]) -> Iterator[Found]:
    tops = {lookup.location.top for lookup in harness.lookups}
    for path, segments in candidates:
        for lookup in () if tops.isdisjoint(segments) else harness.lookups:
            if lookup.location.top in segments and (spot := lookup.location.match(path)):
                yield lookup, path, spot
                break


def _is_passed_over(lookup: Lookup, spot: Spot, files: Files) -> bool:
    has_a_better = lookup.unless_beside and files.lists(spot.renamed(lookup.unless_beside))
    return lookup.skips(spot.name) or bool(has_a_better)


def _configured_instructions(config: Match) -> Iterator[tuple[Lookup, str, str]]:
    """The lookup, the path and the project of each instruction file that a config file names."""
    place, project = config.place, config.site.spot.project
    if (
        not isinstance(place, ConfigFile)
        or config.is_misplaced
        or isinstance(document := config.parse(), Fault)
    ):
        return
    for keys, any_folder in ((place.instruction_keys, ""), (place.instruction_name_keys, "**/")):
        for key in keys:
            for glob in strings_at(document.value, key):
                for path in paths_matching(any_folder + posixpath.normpath(glob), project, config.site.files):
                    folder = path.removesuffix(posixpath.basename(path))
                    yield (
                        (NAMED_IN_CONFIG, path, folder) if any_folder else (_LISTED_IN_CONFIG, path, project)
                    )
