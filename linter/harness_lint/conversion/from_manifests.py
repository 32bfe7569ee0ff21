"""Export manifests that came from other harnesses: rebuild each one's own files, then convert those."""

import posixpath
from collections.abc import Iterator, Sequence

from harness_lint.adapters.importing import import_files
from harness_lint.adapters.own_export import ExportResult, export_own
from harness_lint.conversion.converting import convert_files
from harness_lint.conversion.outcome import Outcome
from harness_lint.discovery.catalog import Admits, catalog
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.manifests.errors import InvalidInputError
from harness_lint.manifests.types import Manifest, SkillManifest
from harness_lint.manifests.warnings import AdapterWarning
from harness_lint.syntax.source import Source
from harness_lint.tree.tree import Tree


def export_converted(
    target: Harness, manifests: Sequence[Manifest], tree: Tree, admits: Admits, redact: bool
) -> ExportResult:
    """Return only the files that the manifests affect. What those files already hold is kept."""
    warnings = [
        AdapterWarning(
            "NO_HARNESS_PROJECTION", path, "the parts of a plugin are not converted for another harness"
        )
        for path in dict.fromkeys(_path(each) for each in manifests if _stays_behind(each, target))
    ]
    manifests = [each for each in manifests if not _stays_behind(each, target)]
    touched: set[str] = set()
    for source_id in sorted(
        {each.source_harness for each in manifests}, key=lambda id_: (id_ != target.id, id_)
    ):
        if source_id not in HARNESSES:
            raise InvalidInputError(f"`sourceHarness` should be one of {', '.join(HARNESSES)}")
        own = [each for each in manifests if each.source_harness == source_id]
        paths = set(map(_path, own))
        harness_files = [harness_file for harness_file in catalog(tree, admits) if harness_file.path in paths]
        written, of_export = export_own(HARNESSES[source_id], own, harness_files, tree, redact=False)
        warnings += of_export
        tree = tree.with_files(written, without=_folders_of_skills(own))
        touched |= written.keys()
        if source_id != target.id:
            conversion = convert_files(
                source_id, target.id, tree, catalog(tree, admits), admits=admits, only=written.__contains__
            )
            warnings += (warning for outcome in conversion.outcomes for warning in _warnings(outcome))
            tree = tree.with_files(
                {path: _as_text(Source(path, data)) for path, data in conversion.files.items()}
            )
            touched |= conversion.files.keys()

    harness_files = [
        each
        for each in catalog(tree, admits)
        if each.path in touched and not each.search_path.ownership.needs_import
    ]
    result = export_own(target, import_files(target.id, harness_files).manifests, harness_files, tree, redact)
    return ExportResult(result.files, warnings + result.warnings)


def _path(manifest: Manifest) -> str:
    return str(manifest.harness_specific.get("path", ""))


def _stays_behind(manifest: Manifest, target: Harness) -> bool:
    return "plugin" in manifest.harness_specific and manifest.source_harness != target.id


def _folders_of_skills(manifests: Sequence[Manifest]) -> tuple[str, ...]:
    """Return the skills' folders, so that a file which a manifest no longer lists is not found again."""
    paths = (_path(each) for each in manifests if isinstance(each, SkillManifest))
    return tuple(posixpath.dirname(path) + "/" for path in paths if path.endswith("/SKILL.md"))


def _as_text(source: Source) -> str | bytes:
    return source.data.decode() if source.is_utf8_text else source.data


def _warnings(outcome: Outcome) -> Iterator[AdapterWarning]:
    subject = f"{outcome.kind} {outcome.name}"
    for note in outcome.notes:
        detail = f"{subject} is left out: {note}" if outcome.fate == "lost" else f"{subject}: {note}"
        yield AdapterWarning("NO_HARNESS_PROJECTION", outcome.path, detail)
    if outcome.variables:
        detail = f"{subject}: its secrets were replaced with the variables {', '.join(outcome.variables)}"
        yield AdapterWarning("SECRET_PLACEHOLDER", outcome.path, detail)
