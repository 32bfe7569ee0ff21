"""Turn the load graph into the list of files that a run reports on."""

from itertools import groupby

from harness_lint.discovery.candidates import project_of
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.misplaced import MisplacedFile
from harness_lint.discovery.references import How, Reference
from harness_lint.formats.config_file import ConfigFile
from harness_lint.harnesses.agent_skills import ANY_HARNESS
from harness_lint.harnesses.harness import Harness
from harness_lint.project.file import File, Reading
from harness_lint.project.progress import Progress
from harness_lint.project.project import Project
from harness_lint.project.round_trip import RoundTrips
from harness_lint.project.scope import Scope
from harness_lint.syntax.source import Source

_PROSE = (".md", ".mdx", ".mdc", ".markdown", ".txt", ".text", ".rst", ".adoc", ".prompt")


def gather_files(project: Project, scope: Scope, progress: Progress) -> dict[str, File]:
    """Return the files by their real paths."""
    gathering = _Gathering(project, scope)
    gathering.add_referenced(gathering.add_located(progress))
    for harness, path in project.graph.hook_code:
        gathering.enter(path, harness)
    gathering.add_skill_configs()
    gathering.add_misplaced()
    gathering.add_searched()
    gathering.add_links()
    return gathering.files


def read_alone(harness_file: HarnessFile) -> File:
    """Return a file that is not in the repository yet, as one harness would read it."""
    file = File(harness_file.source, {harness_file.harness.id}, [Reading(harness_file, is_used=True)])
    file.round_trips.append((RoundTrips(harness_file), harness_file.path))
    return file


def reread(file: File, source: Source) -> File:
    """Return a file as it would be with other content."""
    changed = File(source, file.harnesses, run_by=file.run_by, only_for=file.only_for)
    changed.is_only_searched = file.is_only_searched
    for reading in file.readings:
        harness_file = reading.harness_file.with_source(source)
        changed.readings.append(reading._replace(harness_file=harness_file))
        if reading.is_exported:
            changed.round_trips.append((RoundTrips(harness_file), harness_file.path))
    return changed


class _Gathering:
    def __init__(self, project: Project, scope: Scope) -> None:
        self._project, self._graph, self._tree, self._scope = project, project.graph, project.tree, scope
        self._located = [*self._graph.harness_files, *self._graph.elsewhere.skills]
        self._in_scope: dict[str, bool] = {}
        self.files: dict[str, File] = {}

    def add_located(self, progress: Progress) -> list[HarnessFile]:
        """Add the files that harnesses find by their location. Return them, in the scope or not."""
        by_path = [list(group) for _, group in groupby(self._located, lambda each: each.path)]
        located = []
        for readers in progress.through("Reading files", by_path):
            # A file that no harness in use loads is still read, as any of them would read it.
            used = [each for each in readers if each.search_path.published or self._uses(each.harness)]
            if any(each.search_path.published and each.project for each in used):
                # Nobody starts a harness in a plugin's folder, so its `.mcp.json` is not a project's.
                used = [each for each in used if each.search_path.published or not _is_a_config(each)]
            for harness_file in used or [each for each in readers if not each.search_path.has_other_uses]:
                located.append(harness_file)
                paths = (harness_file.path, *harness_file.format.supporting_paths(harness_file.found))
                if any(map(self._is_in_scope, paths)):
                    self._add_with_round_trip(harness_file)
        return located

    def add_referenced(self, located: list[HarnessFile]) -> None:
        # When pre-commit names a few harness files, the thousands of skills beside them stay unread.
        names_only_located = self._scope.named and self._scope.named <= {each.path for each in located}
        origins = [each for each in located if each.format.holds_instructions or not names_only_located]
        for is_used in (True, False):
            for reference in self._graph.references_from(
                each for each in origins if self._is_used(each) == is_used
            ):
                if file := self.enter(reference.path, reference.origin.harness):
                    if reference.how is How.COMMAND:
                        file.run_by.append(reference)
                    if reference.read_as and _adds_a_reading(reference, file):
                        file.readings.append(Reading(reference.read_as, is_used, is_exported=False))

    def add_skill_configs(self) -> None:
        """Such a file is meant for its harness, whether or not the repository uses that."""
        for config in self._graph.skill_configs:
            file = self.enter(config.path, config.harness)
            if file and not file.readings:
                file.readings.append(Reading(config, is_used=True, is_exported=False))

    def add_searched(self) -> None:
        for path in self._graph.elsewhere.supporting:
            self.enter(path, ANY_HARNESS)
        for path in self._graph.elsewhere.other_paths:
            known = self.files.get(self._tree.real_path(path) or path)
            # A skill's supporting file is the model's to read, and may show any path as an example.
            if known and (known.readings or known.round_trips):
                continue
            if file := self.enter(path, ANY_HARNESS):
                file.is_only_searched = True

    def add_misplaced(self) -> None:
        in_scope = (each for each in self._graph.misplaced if self._is_in_scope(each.path))
        for path, group in groupby(in_scope, lambda misplaced: misplaced.path):
            source = self._tree.get(path)
            known = self.files.get(source.path) if source else None
            meant = [each for each in group if self._uses(each.harness) or each.wrong_path.ownership.is_own]
            if known and meant and _is_only_in_a_nested_project(known, meant[0]):
                known = None
            if used := [each for each in meant if self._uses(each.harness)]:
                meant = [each for each in used if not known or each.harness.id not in known.harnesses]
            elif known and not self._project.in_use.isdisjoint(known.harnesses):
                continue
            for misplaced in meant:
                if file := self.enter(path, misplaced.harness):
                    file.misplaced.append(misplaced)

    def add_links(self) -> None:
        for path, target in self._graph.links.items():
            if self._scope.covers(path) and self._graph.admits(path, project_of(path)):
                self.files[path] = File(Source(path, b""), link_target=target)

    def enter(self, path: str, harness: Harness) -> File | None:
        """Record that a harness loads the path. Return the file there, unless it is not to be reported."""
        source = self._tree.get(path) if self._is_in_scope(path) else None
        if not (source and self._project.is_linted(path) and self._project.is_linted(source.path)):
            return None
        if source.path not in self.files:
            self.files[source.path] = File(source.searchable)
        file = self.files[source.path]
        if file.source is not source and not source.is_binary and harness.id not in file.harnesses:
            file.too_large_for.append(harness)
        file.harnesses.add(harness.id)
        return file

    def _add_with_round_trip(self, harness_file: HarnessFile) -> None:
        trips = RoundTrips(harness_file)
        if file := self.enter(harness_file.path, harness_file.harness):
            file.readings.append(Reading(harness_file, self._is_used(harness_file)))
        for path in (*harness_file.format.supporting_files(harness_file.found), harness_file.path):
            if file := self.enter(path, harness_file.harness):
                file.round_trips.append((trips, path))

    def _is_in_scope(self, path: str) -> bool:
        if path not in self._in_scope:
            self._in_scope[path] = self._scope.covers(path) or self._scope.covers(
                self._tree.real_path(path) or path
            )
        return self._in_scope[path]

    def _uses(self, harness: Harness) -> bool:
        return harness.id in self._project.in_use

    def _is_used(self, harness_file: HarnessFile) -> bool:
        is_in_use = self._uses(harness_file.harness) and not harness_file.is_for_another_tool
        return is_in_use or harness_file.search_path.published


def _is_a_config(harness_file: HarnessFile) -> bool:
    return isinstance(harness_file.format, ConfigFile)


def _is_only_in_a_nested_project(file: File, misplaced: MisplacedFile) -> bool:
    """Whether the file is loaded only by a harness that starts in a folder such as `.claude`. Nobody does."""
    inner = misplaced.path_match.project + misplaced.wrong_path.location.top + "/"
    readers = [each.harness_file for each in file.readings]
    return bool(readers) and all(each.project == inner and not each.search_path.published for each in readers)


def _adds_a_reading(reference: Reference, file: File) -> bool:
    """Imported source code or data is only searched, since an `@` in it is not meant as an import."""
    target = reference.read_as
    assert target
    is_prose_or_parsed = not target.format.holds_instructions or target.path.lower().endswith(_PROSE)
    others = [reading.harness_file for reading in file.readings]
    return is_prose_or_parsed and all(
        other.harness is not target.harness and other.format.syntax == target.format.syntax
        for other in others
    )
