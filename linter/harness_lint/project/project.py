"""What a rule may ask about the rest of the repository. Each answer is worked out when it is first wanted."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

from harness_lint.discovery.catalog import HarnessFile
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS, EntryFile
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.harnesses.search_path import SearchPath
from harness_lint.project.copies import Difference, differences_among
from harness_lint.project.file import Load
from harness_lint.project.gathering import Discovery
from harness_lint.project.own_files import PINS_FOLDER
from harness_lint.spec.found_file import FoundFile
from harness_lint.syntax.document import Document
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.tree.tree import folders_down_to

if TYPE_CHECKING:
    from harness_lint.context.pins.current import Pinner
    from harness_lint.context.pins.review import Review

_PERSONAL = [lookup for harness in HARNESSES.values() for lookup in harness.search_paths if lookup.personal]
_MAY_START_A_HARNESS = regex(
    r"(?:^|/)(?:(?:package|plugin|marketplace|devcontainer|tasks)\.json|Makefile|Dockerfile|[Jj]ustfile)$"
    r"|^\.github/.*\.ya?ml$|\.sh$"
)


class Project:
    def __init__(self, discovery: Discovery) -> None:
        self.tree = discovery.table
        self._discovery = discovery
        self._matches = discovery.harness_files
        self._own = [harness_file for harness_file in self._matches if not harness_file.search_path.published]
        self._firsts: dict[tuple[object, ...], dict[str, HarnessFile]] = {}

    def is_personal(self, path: str) -> bool:
        """A kind of personal file that some teams share is not, once it is tracked."""
        own = (search_path for search_path in _PERSONAL if search_path.location.match(path))
        return any(
            not (search_path.sometimes_committed and self.tree.is_tracked(path)) for search_path in own
        )

    def mentions(self, path: str, folder: str) -> bool:
        """Whether a harness file, or something that may start a harness, names a file of this project."""
        name = path.removeprefix(folder).encode(errors="surrogateescape")
        return any(name in source.data for source in self._mentioners if source.path != path)

    def configs_above(self, harness: Harness, folder: str) -> Iterator[tuple[HarnessFile, Document]]:
        """Those of a harness's config files that parse, from the root down to this project's folder."""
        for harness_file in self._above(harness, folder):
            if isinstance(harness_file.format, ConfigFile) and isinstance(
                document := harness_file.parse(), Document
            ):
                yield harness_file, document

    def instructions_above(self, harness: Harness, folder: str) -> dict[str, list[HarnessFile]]:
        """Its main instruction files in each of those folders that has some, in the order that it looks."""
        own = (
            harness_file
            for harness_file in self._above(harness, folder)
            if harness_file.format is MAIN_INSTRUCTIONS
        )
        by_folder = groupby(own, lambda harness_file: harness_file.project)
        return {each: sorted(group, key=lambda harness_file: harness_file.rank) for each, group in by_folder}

    def first_namesake(self, load: Load) -> HarnessFile | None:
        """Of the files that have this one's name, of which a harness loads only one, the earliest."""
        if not (namespace := _namespace_of(load.harness, load.search_path, load.found)):
            return None
        if namespace not in self._firsts:
            self._firsts[namespace] = _first_namesakes(self._rivals.get(namespace, ()))
        return self._firsts[namespace].get(load.found.path)

    @cached_property
    def differences(self) -> dict[str, list[Difference]]:
        """The servers and the skill in each file that differ from another harness's copy."""
        return differences_among(each for each in self._own if each.harness.id in self._discovery.in_use)

    @cached_property
    def pinner(self) -> "Pinner":
        from harness_lint.context.pins.current import Pinner  # most repositories have no pins

        return Pinner(self.tree, {*self._discovery.configured, *self._shown_by}, self.is_personal)

    @cached_property
    def pins(self) -> "Review | None":
        if not self.tree.has_folder(PINS_FOLDER):
            return None
        from harness_lint.context.pins.review import review

        found = review(self.pinner, self._shown_by, self._discovery.is_linted)
        return None if self.tree.left_out else found  # what is off the disk would look like drift

    @cached_property
    def _shown_by(self) -> dict[str, str]:
        """For each harness, the first file that shows it to be in use in everyone's checkout."""
        sites = (harness_file.found for harness_file in reversed(self._discovery.telling))
        return {each.harness: each.source.path for each in sites if not self.is_personal(each.path)}

    @cached_property
    def _rivals(self) -> dict[tuple[object, ...], list[HarnessFile]]:
        """The files of which no two may have one name."""
        grouped: dict[tuple[object, ...], list[HarnessFile]] = {}
        for harness_file in self._matches:
            if namespace := _namespace_of(harness_file.harness, harness_file.search_path, harness_file.found):
                grouped.setdefault(namespace, []).append(harness_file)
        return grouped

    @cached_property
    def _by_folder(self) -> dict[tuple[str, str], list[HarnessFile]]:
        """Each harness's configs and main instruction files. Even a large project has few of those."""
        grouped: dict[tuple[str, str], list[HarnessFile]] = {}
        for harness_file in self._own:
            if isinstance(harness_file.format, ConfigFile) or harness_file.format is MAIN_INSTRUCTIONS:
                grouped.setdefault((harness_file.found.harness, harness_file.project), []).append(
                    harness_file
                )
        return grouped

    @cached_property
    def _mentioners(self) -> set[Source]:
        launchers = map(self.tree.get, filter(_MAY_START_A_HARNESS.search, self.tree.paths))
        sources = {*(harness_file.source for harness_file in self._matches), *filter(None, launchers)}
        return {source.searchable for source in sources}

    def _above(self, harness: Harness, folder: str) -> list[HarnessFile]:
        return [
            harness_file
            for each in folders_down_to(folder)
            for harness_file in self._by_folder.get((harness.id, each), ())
        ]


def _namespace_of(
    harness: Harness, search_path: SearchPath, found_file: FoundFile
) -> tuple[object, ...] | None:
    file_format = search_path.format
    if not (isinstance(file_format, EntryFile) and file_format.entry.kind in harness.one_per_name):
        return None
    # In a plugin, the names of the plugin and of its folders are a part of the name.
    folder = found_file.path.rpartition("/")[0] if search_path.published else None
    return harness.id, file_format.entry.kind, found_file.path_match.project, folder


def _first_namesakes(harness_files: Iterable[HarnessFile]) -> dict[str, HarnessFile]:
    by_name: dict[str, HarnessFile] = {}
    by_path = {}
    for harness_file in sorted(harness_files, key=lambda harness_file: harness_file.rank):
        document = harness_file.parse()
        if isinstance(document, Document) and isinstance(name := document.value.get("name"), str):
            by_path[harness_file.path] = by_name.setdefault(name, harness_file)
    return by_path
