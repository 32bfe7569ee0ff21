"""Read a harness's files into manifests."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from harness_lint.discovery.catalog import catalog
from harness_lint.discovery.definitions import Definition, definition_of, resolve_names
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.items import items_of
from harness_lint.discovery.status import Status
from harness_lint.formats.results import FileWarnings, Imported
from harness_lint.harnesses import harness_by_id
from harness_lint.manifests.redaction import redact_name
from harness_lint.manifests.types import Manifest, SkillManifest
from harness_lint.manifests.warnings import AdapterWarning, WarningCode
from harness_lint.syntax.faults import Fault, FaultKind
from harness_lint.tree.tree import Tree

_CODES: dict[FaultKind, WarningCode] = {
    FaultKind.JSON: "CONFIG_JSON_INVALID",
    FaultKind.TOML: "CONFIG_TOML_INVALID",
    FaultKind.FRONTMATTER: "FRONTMATTER_LINE_SKIPPED",
    FaultKind.ENCODING: "FILE_ENCODING",
    FaultKind.LIMIT: "FILE_TOO_LARGE",
}


class ImportResult(NamedTuple):
    manifests: list[Manifest]
    warnings: list[AdapterWarning]


def import_from(harness: str, files: Mapping[str, str | bytes]) -> ImportResult:
    """Read a harness's files into manifests. Bad content gives a warning, never an exception.

    `files` maps POSIX paths, relative to the repository, to their content.
    """
    return import_files(harness, catalog(Tree.of(files)))


def import_files(harness_id: str, harness_files: Iterable[HarnessFile]) -> ImportResult:
    harness = harness_by_id(harness_id)
    imports = [
        (harness_file, _as_loaded(harness_file))
        for harness_file in harness_files
        if harness_file.harness is harness and harness_file.search_path.ownership.is_imported
    ]
    if SkillManifest in harness.first_location_wins:
        _drop_shadowed_skills(dict(imports))
    return ImportResult(
        [manifest for _, imported in imports for manifest in imported.manifests],
        [warning for _, imported in imports for warning in imported.warnings],
    )


def import_file(harness_file: HarnessFile) -> Imported:
    imported = Imported(harness_file.found)
    document = harness_file.parse()
    if isinstance(document, Fault):
        warn_of_fault(harness_file, document, imported)
        return imported
    for fault in document.skipped:
        warn_of_fault(harness_file, fault, imported)
    for duplicate in document.duplicates:
        line = harness_file.source.line_at(duplicate.later.start)
        imported.warn("DUPLICATE_KEY", f"line {line}: {redact_name(duplicate.name)}")
    harness_file.format.read(document, imported)
    for manifest in imported.manifests if harness_file.search_path.published else ():
        manifest.harness_specific["plugin"] = redact_name(harness_file.project.rstrip("/")) or "."
    return imported


def warn_of_fault(harness_file: HarnessFile, fault: Fault, outcome: FileWarnings) -> None:
    # A config file that does not parse gets the code of its syntax, whatever the cause.
    kind = harness_file.format.syntax.kind
    code = _CODES[kind if kind in (FaultKind.JSON, FaultKind.TOML) else fault.kind]
    outcome.warn(code, f"line {harness_file.source.line_at(fault.span.start)}: {fault.cause}")


def _as_loaded(harness_file: HarnessFile) -> Imported:
    if not harness_file.is_outside_the_root:
        return import_file(harness_file)
    imported = Imported(harness_file.found)
    imported.warn("UNRECOGNIZED_FILE", f"{harness_file.harness.title} does not look for it in this folder")
    return imported


def _drop_shadowed_skills(imports: Mapping[HarnessFile, Imported]) -> None:
    """A skill that lacks a key still counts here, since it has a manifest like any other."""
    by_project: dict[str, list[Definition]] = {}
    for file, imported in imports.items():
        has_a_skill = any(isinstance(manifest, SkillManifest) for manifest in imported.manifests)
        if has_a_skill and not file.search_path.published:
            skills = (definition_of(item)._replace(status=Status.LOADED) for item in items_of(file))
            by_project.setdefault(file.project, []).extend(skills)
    for skill in chain.from_iterable(map(resolve_names, by_project.values())):
        if winner := skill.because_of:
            imported = imports[skill.item.file]
            imported.manifests.clear()
            imported.warn("SKILL_SHADOWED", f"{winner.path} has the same name, and loads instead")
