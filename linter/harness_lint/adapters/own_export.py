"""From a harness's own manifests back to its files."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness_lint.adapters.file_export import export_file, warn_of_changes
from harness_lint.adapters.sharing import redacted
from harness_lint.discovery.catalog import Match
from harness_lint.formats.config_file import ConfigFile
from harness_lint.harnesses.harness import Harness
from harness_lint.manifests.errors import InvalidInputError
from harness_lint.manifests.paths import leaves_the_root
from harness_lint.manifests.types import HookManifest, Manifest
from harness_lint.manifests.warnings import AdapterWarning
from harness_lint.syntax.faults import Fault
from harness_lint.tree.tree import Files


class ExportResult(NamedTuple):
    files: dict[str, str | bytes]
    warnings: list[AdapterWarning]


def export_own(
    harness: Harness, manifests: Sequence[Manifest], matches: Sequence[Match], files: Files, redact: bool
) -> ExportResult:
    """Each config file among the matches comes out, whether or not it has a manifest."""
    own = {match.site.path: match for match in matches if match.harness is harness and not match.is_misplaced}
    by_path: dict[str, list[Manifest]] = {
        path: [] for path, match in own.items() if _is_governed(match, redact)
    }
    for manifest in manifests:
        by_path.setdefault(manifest.harness_specific.get("path", ""), []).append(manifest)

    result = ExportResult({}, [])
    copies: dict[str, str | bytes] = {}
    for path, of_file in by_path.items():
        if path not in own:
            result.warnings.extend(_without_a_source(harness, path, of_file, files))
            continue
        exported = export_file(own[path], of_file)
        exported = redacted(own[path], exported) if redact else exported
        warn_of_changes(own[path], exported)
        if twice := exported.files.keys() & result.files.keys():
            raise InvalidInputError(
                f"the `name` or `entry` of two manifests gives the same file, {min(twice)}"
            )
        result.files.update(exported.files)
        result.warnings.extend(exported.warnings)
        copies |= {path: source.content for path, source in exported.copies.items()}
    result.files.update({path: copy for path, copy in copies.items() if path not in result.files})
    if any(map(leaves_the_root, result.files)):
        raise InvalidInputError("the `name` of a manifest gives a path that leaves the root")
    return result


def _is_governed(match: Match, redact: bool) -> bool:
    """Whether the file comes out though it has no manifest: its last one may have been removed."""
    if not isinstance(match.place, ConfigFile):
        return False
    document = match.parse()
    return not redact or isinstance(document, Fault) or bool(match.place.filled_sections(document.value))


def _without_a_source(
    harness: Harness, path: str, manifests: Sequence[Manifest], files: Files
) -> Iterator[AdapterWarning]:
    if files.get(path):
        yield AdapterWarning("NO_HARNESS_PROJECTION", path, f"{harness.title} does not load this file")
        return
    yield AdapterWarning("SOURCE_FILE_MISSING", path, "the file is left out")
    lookup = harness.lookup_of(path)
    if (
        lookup
        and lookup.place.shares_skipped_hooks
        and any(isinstance(each, HookManifest) for each in manifests)
    ):
        detail = "the entries that are no commands have no manifest, so only the source file had them"
        yield AdapterWarning("HOOK_ENTRY_DROPPED_ON_EXPORT", path, detail)
