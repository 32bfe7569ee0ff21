"""Gather the files of a repository that a run is about, each imported and exported again."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain, groupby

from harness_lint.adapters.importing import import_file
from harness_lint.discovery.catalog import (
    Match,
    catalog,
    hook_code_of,
    project_of,
)
from harness_lint.discovery.misplaced import strays_among, strays_in_plugins
from harness_lint.discovery.scripts import scripts_of
from harness_lint.errors import RunError, describe_bug
from harness_lint.harnesses import HARNESSES
from harness_lint.project.config import Config
from harness_lint.project.exclusion import Patterns
from harness_lint.project.file import File
from harness_lint.project.progress import Progress
from harness_lint.project.repository import Repository
from harness_lint.project.round_trip import round_trip
from harness_lint.project.scope import Scope
from harness_lint.syntax.faults import MAX_SEARCHED_BYTES, too_large
from harness_lint.syntax.source import Source


class Discovery:
    def __init__(self, scope: Scope, config: Config) -> None:
        self._scope = scope
        self._exclude = Patterns(config.exclude)
        self._repository = Repository(scope)
        self._files: dict[str, File] = {}
        self._loaders: dict[str, list[Match]] = {}
        self.table, self.admits = self._repository.files, self._exclude.admits
        self.absent = self._repository.absent
        self.matches = catalog(self.table, self.admits, self._repository.candidates)
        self.telling = [each for each in self.matches if not each.lookup.borrowed and not each.is_foreign]
        """Those that show their harness to be in use."""
        self.configured = config.harnesses
        self.in_use = {*self.configured, *(match.harness.id for match in self.telling)}

    def files(self, about_pins: Iterable[str], progress: Progress) -> list[File]:
        """The files to report on, in the order of their paths. `about_pins` are more, for that alone."""
        by_file = [list(group) for _, group in groupby(self.matches, lambda match: match.site.path)]
        for loaders in progress.through("Reading files", by_file):
            # A file that no harness in use loads is still read, as any of them would read it.
            for match in [match for match in loaders if match.harness.id in self.in_use] or loaders:
                self._loaders.setdefault(match.site.source.path, []).append(match)
                if self._may_concern_the_scope(match):
                    _load(match, self._enter, is_used=self._is_used(match))
        self._add_hook_code()
        self._add_strays()
        self._add_links()
        for path in about_pins:
            if path not in self._files and self._scope.covers(path) and (source := self.table.get(path)):
                self._files[path] = File(source, is_only_about_pins=True)
        return [self._files[path] for path in sorted(self._files)]

    def reread(self, file: File, source: Source) -> File:
        """One of those files, as it would be if it held this."""
        changed = File(source, file.harnesses, minds_line_endings=file.minds_line_endings)
        matches = self._loaders.get(file.path, [])
        paths = {match.site.path for match in matches}
        for match in matches:
            _load(
                match._replace(site=match.site._replace(source=source)),
                lambda path, _: changed if path in paths else None,
                is_used=self._is_used(match),
            )
        return changed

    def is_linted(self, path: str) -> bool:
        return not self._exclude.match(path)

    def _may_concern_the_scope(self, match: Match) -> bool:
        """Whether the file, one that supports it, or a script that it runs can be among those named."""
        site, place = match.site, match.place
        if self._is_reported(site.path) or any(map(self._is_reported, place.supporting_paths(site))):
            return True
        return self._may_name_a_script and place.may_run_scripts(site.source)

    @cached_property
    def _may_name_a_script(self) -> bool:
        return not self._scope.named <= {match.site.path for match in self.matches}

    def _is_reported(self, path: str) -> bool:
        return self._scope.covers(path) or self._scope.covers(self._repository.real_path(path) or path)

    def _is_used(self, match: Match) -> bool:
        return match.harness.id in self.in_use and not match.is_foreign

    def _add_hook_code(self) -> None:
        for harness in HARNESSES.values():
            for path, _ in hook_code_of(harness, self._repository.candidates, self.admits):
                self._enter(path, harness.id)

    def _add_strays(self) -> None:
        strays = chain(
            strays_among(self._repository.candidates, self.table, self.admits),
            strays_in_plugins(self.matches, self.table, self.admits),
        )
        for path, group in groupby(strays, lambda strayed: strayed.path):
            source = self.table.get(path)
            meant = [each for each in group if each.harness.id in self.in_use or not each.stray.borrowed]
            known = self._files.get(source.path) if source else None
            if used := [each for each in meant if each.harness.id in self.in_use]:
                meant = [each for each in used if not known or each.harness.id not in known.harnesses]
            elif known and not self.in_use.isdisjoint(known.harnesses):
                continue
            for strayed in meant:
                if file := self._enter(path, strayed.harness.id):
                    file.strayed.append(strayed)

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


def read_alone(match: Match) -> File:
    file = File(match.site.source, {match.harness.id})
    _load(match, lambda path, _: file if path == match.site.path else None, is_used=True)
    return file


def _load(match: Match, enter: Callable[[str, str], File | None], *, is_used: bool) -> None:
    """Import and export one file, and put the outcome in the files that `enter` gives."""
    site, harness = match.site, match.harness
    try:
        document, imported = match.parse(), import_file(match)
        trips = round_trip(match, imported)
    except (RunError, MemoryError):
        raise
    except Exception as error:
        raise RunError(describe_bug(f"the {harness.id} adapter crashed on {site.path}", error)) from None
    if file := enter(site.path, harness.id):
        file.add_reading(match, document, imported, is_used=is_used)
    for path in match.place.supporting_files(site):
        enter(path, harness.id)
    for script in scripts_of(imported):
        if file := enter(script.path, harness.id):
            file.minds_line_endings |= script.minds_line_endings
    for path, trip in trips.items():
        if file := enter(path, harness.id):
            file.round_trips.append(trip)
