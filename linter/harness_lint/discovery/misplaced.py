"""The files that are nearly where a harness looks."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from harness_lint.discovery.catalog import Admits, Match, plugins_of
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness, Stray
from harness_lint.spec.path_pattern import Spot
from harness_lint.tree.tree import Files


class Strayed(NamedTuple):
    """A file in a location that a harness does not load, though people think so."""

    harness: Harness
    stray: Stray
    path: str
    spot: Spot


def strays_among(paths: Iterable[str], files: Files, admits: Admits) -> Iterator[Strayed]:
    """Of these paths and those at the root, each that is nearly in a harness's location."""
    by_top: dict[str, list[tuple[Harness, Stray]]] = {}
    at_root = []
    for harness in HARNESSES.values():
        for stray in harness.strays:
            by_top.setdefault(stray.location.top, []).append((harness, stray))
            at_root += [stray.location.pattern] if stray.root_only else []
    for path in (*paths, *filter(files.lists, at_root)):
        for harness, stray in (pair for segment in path.split("/") for pair in by_top.get(segment, ())):
            spot = stray.location.match(path)
            if spot and not (stray.root_only and spot.project) and admits(path, spot.project):
                yield Strayed(harness, stray, path, spot)


def strays_in_plugins(matches: Sequence[Match], files: Files, admits: Admits) -> Iterator[Strayed]:
    for harness in HARNESSES.values():
        for root, _ in plugins_of(harness, matches, files):
            for stray in harness.plugins.strays if harness.plugins else ():
                for path in files.under(root + stray.location.top):
                    if (spot := stray.location.match(path)) and spot.project == root and admits(path, root):
                        yield Strayed(harness, stray, path, spot)
