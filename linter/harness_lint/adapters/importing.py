"""From a harness's files to manifests."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from harness_lint.discovery.catalog import HarnessFile, catalog, harness_by_id
from harness_lint.formats.results import FileWarnings, Imported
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
        if harness_file.harness is harness
    ]
    if harness.first_skill_wins:
        ranked = sorted(imports, key=lambda pair: pair[0].rank)
        _drop_shadowed_skills(imported for _, imported in ranked)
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
    imported.locate_all(document.value, harness_file.format.uses)
    for manifest in imported.manifests if harness_file.search_path.published else ():
        manifest.harness_specific["plugin"] = redact_name(harness_file.project.rstrip("/")) or "."
    return imported


def warn_of_fault(harness_file: HarnessFile, fault: Fault, outcome: FileWarnings) -> None:
    # Whatever keeps a config file from parsing, it has the code of its syntax.
    kind = harness_file.format.syntax.kind
    code = _CODES[kind if kind in (FaultKind.JSON, FaultKind.TOML) else fault.kind]
    line = (
        harness_file.source.line_at(fault.span.start) if fault.span.start else 1
    )  # a huge file stays unread
    outcome.warn(code, f"line {line}: {fault.cause}")


def _as_loaded(harness_file: HarnessFile) -> Imported:
    if not harness_file.is_outside_the_root:
        return import_file(harness_file)
    imported = Imported(harness_file.found)
    imported.warn("UNRECOGNIZED_FILE", f"{harness_file.harness.title} does not look for it in this folder")
    return imported


def _drop_shadowed_skills(imports: Iterable[Imported]) -> None:
    winners: dict[tuple[str, str], str] = {}
    for imported in imports:
        found_file = imported.found
        for skill in [manifest for manifest in imported.manifests if isinstance(manifest, SkillManifest)]:
            winner = winners.setdefault((found_file.path_match.project, skill.name), found_file.path)
            if winner != found_file.path:
                imported.manifests.remove(skill)
                imported.warn("SKILL_SHADOWED", f"{winner} has the same name, and loads instead")
