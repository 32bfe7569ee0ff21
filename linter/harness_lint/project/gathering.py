"""Gather the files of a repository that a run is about, each imported and exported again."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain, groupby

from harness_lint.adapters.importing import import_file
from harness_lint.discovery.catalog import HarnessFile, catalog, hook_code_of, project_of
from harness_lint.discovery.links import with_linked_folders
from harness_lint.discovery.misplaced import misplaced_among, misplaced_in_plugins
from harness_lint.discovery.scripts import scripts_of
from harness_lint.errors import RunError, describe_bug
from harness_lint.harnesses import HARNESSES
from harness_lint.project.config import Config
from harness_lint.project.exclusion import Exclusions
from harness_lint.project.file import File
from harness_lint.project.progress import Progress
from harness_lint.project.round_trip import round_trip
from harness_lint.project.scope import Scope
from harness_lint.syntax.faults import MAX_SEARCHED_BYTES, too_large
from harness_lint.syntax.source import Source
from harness_lint.tree.tree import Tree


class Discovery:
    def __init__(self, tree: Tree, scope: Scope, config: Config) -> None:
        self._scope = scope
        self._exclude = Exclusions(config.exclude)
        self._repository = with_linked_folders(tree)
        self._files: dict[str, File] = {}
        self._loaders: dict[str, list[HarnessFile]] = {}
        self.table, self.admits = self._repository.tree, self._exclude.admits
        self.harness_files = catalog(self.table, self.admits, self._repository.candidates)
        self.telling = [
            each
            for each in self.harness_files
            if each.search_path.ownership.is_own and not each.is_for_another_tool
        ]
        """Those that show their harness to be in use."""
        self.configured = config.harnesses
        self.in_use = {*self.configured, *(harness_file.harness.id for harness_file in self.telling)}

    def files(self, about_pins: Iterable[str], progress: Progress) -> list[File]:
        """The files to report on, in the order of their paths. `about_pins` are more, for that alone."""
        by_file = [
            list(group) for _, group in groupby(self.harness_files, lambda harness_file: harness_file.path)
        ]
        for loaders in progress.through("Reading files", by_file):
            # A file that no harness in use loads is still read, as any of them would read it.
            for harness_file in [
                harness_file for harness_file in loaders if harness_file.harness.id in self.in_use
            ] or loaders:
                self._loaders.setdefault(harness_file.source.path, []).append(harness_file)
                if self._may_concern_the_scope(harness_file):
                    _load(harness_file, self._enter, is_used=self._is_used(harness_file))
        self._add_hook_code()
        self._add_strays()
        self._add_links()
        for path in about_pins:
            if path not in self._files and self._scope.covers(path) and (source := self.table.get(path)):
                self._files[path] = File(source, is_only_about_pins=True)
        return [self._files[path] for path in sorted(self._files)]

    def reread(self, file: File, source: Source) -> File:
        """One of those files, as it would be if it held this."""
        changed = File(source, file.harnesses, needs_lf=file.needs_lf)
        harness_files = self._loaders.get(file.path, [])
        paths = {harness_file.path for harness_file in harness_files}
        for harness_file in harness_files:
            _load(
                harness_file._replace(found=harness_file.found._replace(source=source)),
                lambda path, _: changed if path in paths else None,
                is_used=self._is_used(harness_file),
            )
        return changed

    def is_linted(self, path: str) -> bool:
        return not self._exclude.match(path)

    def _may_concern_the_scope(self, harness_file: HarnessFile) -> bool:
        """Whether the file, one that supports it, or a script that it runs can be among those named."""
        found_file, file_format = harness_file.found, harness_file.format
        if self._is_reported(found_file.path) or any(
            map(self._is_reported, file_format.supporting_paths(found_file))
        ):
            return True
        return self._may_name_a_script and file_format.may_run_scripts(found_file.source)

    @cached_property
    def _may_name_a_script(self) -> bool:
        return not self._scope.named <= {harness_file.path for harness_file in self.harness_files}

    def _is_reported(self, path: str) -> bool:
        return self._scope.covers(path) or self._scope.covers(self.table.real_path(path) or path)

    def _is_used(self, harness_file: HarnessFile) -> bool:
        return harness_file.harness.id in self.in_use and not harness_file.is_for_another_tool

    def _add_hook_code(self) -> None:
        for harness in HARNESSES.values():
            for path, _ in hook_code_of(harness, self._repository.candidates, self.admits):
                self._enter(path, harness.id)

    def _add_strays(self) -> None:
        strays = chain(
            misplaced_among(self._repository.candidates, self.table, self.admits),
            misplaced_in_plugins(self.harness_files, self.table, self.admits),
        )
        for path, group in groupby(strays, lambda misplaced: misplaced.path):
            source = self.table.get(path)
            meant = [
                each for each in group if each.harness.id in self.in_use or each.wrong_path.ownership.is_own
            ]
            known = self._files.get(source.path) if source else None
            if used := [each for each in meant if each.harness.id in self.in_use]:
                meant = [each for each in used if not known or each.harness.id not in known.harnesses]
            elif known and not self.in_use.isdisjoint(known.harnesses):
                continue
            for misplaced in meant:
                if file := self._enter(path, misplaced.harness.id):
                    file.misplaced.append(misplaced)

    def _add_links(self) -> None:
        for path, target in self._repository.links.items():
            if self._scope.covers(path) and self._exclude.admits(path, project_of(path)):
                self._files[path] = File(Source(path, b""), link_target=target)

    def _enter(self, path: str, harness_id: str) -> File | None:
        """Enter the file that a path leads to, and give it, if it is to be reported."""
        source = self.table.get(path) if self._is_reported(path) else None
        if not (source and self.is_linted(path) and self.is_linted(source.path)):
            return None
        if source.path not in self._files:
            self._files[source.path] = File(source.searchable)
        file = self._files[source.path]
        if file.source is not source and not source.is_binary:
            file.faults.append((HARNESSES[harness_id], too_large(MAX_SEARCHED_BYTES)))
        file.harnesses.add(harness_id)
        return file


def read_alone(harness_file: HarnessFile) -> File:
    file = File(harness_file.source, {harness_file.harness.id})
    _load(harness_file, lambda path, _: file if path == harness_file.path else None, is_used=True)
    return file


def _load(harness_file: HarnessFile, enter: Callable[[str, str], File | None], *, is_used: bool) -> None:
    """Import and export one file, and put the outcome in the files that `enter` gives."""
    found_file, harness = harness_file.found, harness_file.harness
    try:
        document, imported = harness_file.parse(), import_file(harness_file)
        trips = round_trip(harness_file, imported)
    except (RunError, MemoryError):
        raise
    except Exception as error:
        raise RunError(
            describe_bug(f"the {harness.id} adapter crashed on {found_file.path}", error)
        ) from None
    if file := enter(found_file.path, harness.id):
        file.add_reading(harness_file, document, imported, is_used=is_used)
    for path in harness_file.format.supporting_files(found_file):
        enter(path, harness.id)
    for script in scripts_of(imported):
        if file := enter(script.path, harness.id):
            file.needs_lf |= script.needs_lf
    for path, trip in trips.items():
        if file := enter(path, harness.id):
            file.round_trips.append(trip)
