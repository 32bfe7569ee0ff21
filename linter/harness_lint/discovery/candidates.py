"""Pick out, quickly, the few paths of a repository that could be in some harness's location."""

import re
from collections.abc import Iterator, Sequence

from harness_lint.harnesses import HARNESSES
from harness_lint.syntax.regex import regex

TOP_NAMES = frozenset(
    search_path.location.top for harness in HARNESSES.values() for search_path in harness.search_paths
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
# If a shared folder such as `.github` is listed as a path, it is a link, and may lead to harness files.
_TOP_NAME = regex(
    rf"/(?:(?:{_OWN})(?![^/\0])" + "".join(rf"|{re.escape(each)}(?![^\0])" for each in _SHARED) + ")"
)


def could_be_loaded(path: str) -> bool:
    """A quick test that rules out most paths of a repository."""
    return bool(_TOP_NAME.search("/" + path))


def loadable_among(paths: Sequence[str]) -> list[str]:
    return list(_holding(_TOP_NAME, paths))


def _holding(pattern: re.Pattern[str], paths: Sequence[str]) -> Iterator[str]:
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
    for harness in HARNESSES.values():
        manifests = (search_path.location for search_path in harness.search_paths if search_path.published)
        if harness.plugins and any(location.match(path) for location in manifests for path in candidates):
            tops = "|".join(
                re.escape(search_path.location.top) for search_path in harness.plugins.search_paths
            )
            yield from _holding(re.compile(rf"/(?:{tops})(?:/[^/\0]*)?\0"), paths)
