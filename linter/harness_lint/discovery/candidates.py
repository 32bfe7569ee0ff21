"""Pick out, quickly, the few paths of a repository that could be in some harness's location."""

import re
from collections.abc import Iterator, Sequence

from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.other_tools import OTHER_NAMES
from harness_lint.syntax.regex import regex

_TOPS = frozenset(
    search_path.location.top for harness in HARNESSES.values() for search_path in harness.search_paths
)
TOP_NAMES = _TOPS | {name.partition("/")[0] for name in OTHER_NAMES}
"""The folder and file names with which every location starts, other tools' too."""

_SHARED = frozenset(folder for harness in HARNESSES.values() for folder in harness.shared_folders)
_IN_SHARED = {
    "/".join(location.pattern.split("/")[:2])
    for harness in HARNESSES.values()
    for location in harness.path_patterns
    if location.top in _SHARED
}
_OWN = "|".join(map(re.escape, sorted(_TOPS - _SHARED | _IN_SHARED)))
# If a shared folder such as `.github` is listed as a path, it is a link, and may lead to harness files.
_TOP_NAME = regex(
    rf"/(?:(?:{_OWN})(?![^/\0])" + "".join(rf"|{re.escape(each)}(?![^\0])" for each in _SHARED) + ")"
)


def could_be_loaded(path: str) -> bool:
    """A quick test that rules out most paths of a repository."""
    return bool(_TOP_NAME.search("/" + path))


def loadable_among(paths: Sequence[str]) -> list[str]:
    return list(holding(_TOP_NAME, paths))


def holding(pattern: re.Pattern[str], paths: Sequence[str]) -> Iterator[str]:
    """Yield the paths that match.

    One search of all the paths joined together is far quicker than one search in each.
    """
    listing = "\0/".join(["", *paths, ""])
    end = 0
    while found := pattern.search(listing, end):
        end = listing.index("\0", found.start())
        yield listing[listing.rindex("\0", 0, end) + 2 : end]


def is_in_a_location(path: str) -> bool:
    return could_be_loaded(path) and any(harness.search_path_of(path) for harness in HARNESSES.values())


def project_of(path: str) -> str:
    """Return the project that a path belongs to: "api/" for "api/.claude/settings.json"."""
    top = _TOP_NAME.search("/" + path)
    return path[: top.start()] if top else ""


def could_be_links_in_plugins(paths: Sequence[str], candidates: Sequence[str]) -> Iterator[str]:
    """Yield a plugin's usual folders and their direct entries.

    `candidates` are the paths that could be loaded.
    """
    manifests = [path for path in candidates if path.endswith(".json")]
    tops = {
        re.escape(search_path.location.top)
        for plugins in filter(None, (harness.plugins for harness in HARNESSES.values()))
        if any(each.location.match(path) for each in plugins.locations for path in manifests)
        for search_path in plugins.search_paths
    }
    if tops:
        yield from holding(re.compile(rf"/(?:{'|'.join(sorted(tops))})(?:/[^/\0]*)?\0"), paths)
