"""From a harness's files to manifests."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from harness_lint.discovery.catalog import Match, catalog, harness_by_id
from harness_lint.formats.results import Imported, Outcome
from harness_lint.manifests.redaction import redact_name
from harness_lint.manifests.types import Manifest, SkillManifest
from harness_lint.manifests.warnings import AdapterWarning, WarningCode
from harness_lint.syntax.faults import Fault, FaultKind
from harness_lint.tree.tree import Files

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
    return import_matches(harness, catalog(Files.of(files)))


def import_matches(harness_id: str, matches: Iterable[Match]) -> ImportResult:
    harness = harness_by_id(harness_id)
    imports = [(match, _as_loaded(match)) for match in matches if match.harness is harness]
    if harness.first_skill_wins:
        ranked = sorted(imports, key=lambda pair: pair[0].rank)
        _drop_shadowed_skills(imported for _, imported in ranked)
    return ImportResult(
        [manifest for _, imported in imports for manifest in imported.manifests],
        [warning for _, imported in imports for warning in imported.warnings],
    )


def import_file(match: Match) -> Imported:
    imported = Imported(match.site)
    document = match.parse()
    if isinstance(document, Fault):
        warn_of_fault(match, document, imported)
        return imported
    for fault in document.skipped:
        warn_of_fault(match, fault, imported)
    for duplicate in document.duplicates:
        line = match.site.source.line_at(duplicate.later.start)
        imported.warn("DUPLICATE_KEY", f"line {line}: {redact_name(duplicate.name)}")
    match.place.read(document, imported)
    imported.locate_all(document.value, match.place.readings)
    for manifest in imported.manifests if match.lookup.published else ():
        manifest.harness_specific["plugin"] = redact_name(match.site.spot.project.rstrip("/")) or "."
    return imported


def warn_of_fault(match: Match, fault: Fault, outcome: Outcome) -> None:
    # Whatever keeps a config file from parsing, it has the code of its syntax.
    kind = match.place.syntax.kind
    code = _CODES[kind if kind in (FaultKind.JSON, FaultKind.TOML) else fault.kind]
    line = match.site.source.line_at(fault.span.start) if fault.span.start else 1  # a huge file stays unread
    outcome.warn(code, f"line {line}: {fault.cause}")


def _as_loaded(match: Match) -> Imported:
    if not match.is_misplaced:
        return import_file(match)
    imported = Imported(match.site)
    imported.warn("UNRECOGNIZED_FILE", f"{match.harness.title} does not look for it in this folder")
    return imported


def _drop_shadowed_skills(imports: Iterable[Imported]) -> None:
    winners: dict[tuple[str, str], str] = {}
    for imported in imports:
        site = imported.site
        for skill in [manifest for manifest in imported.manifests if isinstance(manifest, SkillManifest)]:
            winner = winners.setdefault((site.spot.project, skill.name), site.path)
            if winner != site.path:
                imported.manifests.remove(skill)
                imported.warn("SKILL_SHADOWED", f"{winner} has the same name, and loads instead")
