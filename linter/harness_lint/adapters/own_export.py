"""Export manifests back to the files of the harness that they were imported from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness_lint.adapters.file_export import export_file, warn_of_changes
from harness_lint.adapters.sharing import redacted
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.formats.config_file import ConfigFile
from harness_lint.harnesses.harness import Harness
from harness_lint.manifests.errors import InvalidInputError
from harness_lint.manifests.paths import leaves_the_root
from harness_lint.manifests.types import HookManifest, Manifest
from harness_lint.manifests.warnings import AdapterWarning
from harness_lint.syntax.faults import Fault
from harness_lint.tree.tree import Tree


class ExportResult(NamedTuple):
    files: dict[str, str | bytes]
    warnings: list[AdapterWarning]


def export_own(
    harness: Harness,
    manifests: Sequence[Manifest],
    harness_files: Sequence[HarnessFile],
    tree: Tree,
    redact: bool,
) -> ExportResult:
    """Build the files. Every config file of the harness is built, even one that has no manifest."""
    own = {
        harness_file.path: harness_file
        for harness_file in harness_files
        if harness_file.harness is harness and not harness_file.is_outside_the_root
    }
    by_path: dict[str, list[Manifest]] = {
        path: [] for path, harness_file in own.items() if _is_exported_without_manifests(harness_file, redact)
    }
    for manifest in manifests:
        by_path.setdefault(manifest.harness_specific.get("path", ""), []).append(manifest)

    result = ExportResult({}, [])
    copies: dict[str, str | bytes] = {}
    for path, of_file in by_path.items():
        if path not in own:
            result.warnings.extend(_without_a_source(harness, path, of_file, tree))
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


def _is_exported_without_manifests(harness_file: HarnessFile, redact: bool) -> bool:
    """Whether to export a file that has no manifest. The user may have removed its last one.

    Manifests that an earlier release stored have none for a location that it did not know.
    """
    if not isinstance(harness_file.format, ConfigFile) or harness_file.search_path.known_since > 1:
        return False
    document = harness_file.parse()
    return (
        not redact or isinstance(document, Fault) or bool(harness_file.format.filled_sections(document.value))
    )


def _without_a_source(
    harness: Harness, path: str, manifests: Sequence[Manifest], tree: Tree
) -> Iterator[AdapterWarning]:
    if tree.get(path):
        yield AdapterWarning("NO_HARNESS_PROJECTION", path, f"{harness.title} does not load this file")
        return
    yield AdapterWarning("SOURCE_FILE_MISSING", path, "the file is left out")
    search_path = harness.search_path_of(path)
    if (
        search_path
        and search_path.format.shares_skipped_hooks
        and any(isinstance(each, HookManifest) for each in manifests)
    ):
        detail = "hooks that are not commands have no manifest, so they were lost with the source file"
        yield AdapterWarning("HOOK_ENTRY_DROPPED_ON_EXPORT", path, detail)
