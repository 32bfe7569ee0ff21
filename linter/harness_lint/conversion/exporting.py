"""Build a harness's files from manifests, whichever harness those were imported from."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from harness_lint.adapters.own_export import ExportResult, export_own
from harness_lint.discovery.catalog import Admits, admit_all, catalog
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.harnesses import harness_by_id
from harness_lint.manifests.serialization import load_manifests
from harness_lint.manifests.types import Manifest
from harness_lint.tree.tree import Tree


def export_to(
    harness: str,
    manifests: Iterable[Manifest | Mapping[str, Any]],
    files: Mapping[str, str | bytes],
    *,
    redact: bool = True,
) -> ExportResult:
    """Build a harness's files from manifests. Bodies, and the values that manifests lack, come from `files`.

    With `redact` the result is fit to share; without, it is fit to replace the source. Every config file of
    the harness comes out, with the entries that still have a manifest. Raises InvalidInputError.
    """
    table = Tree.of(files)
    return export_files(harness, manifests, table, catalog(table), admit_all, redact=redact)


def export_files(
    harness: str,
    manifests: Iterable[Manifest | Mapping[str, Any]],
    tree: Tree,
    harness_files: Sequence[HarnessFile],
    admits: Admits,
    *,
    redact: bool,
) -> ExportResult:
    """Export within a tree. `harness_files` is the catalog of the files that `admits` accepts."""
    target, valid = harness_by_id(harness), load_manifests(manifests)
    if all(manifest.source_harness == harness for manifest in valid):
        return export_own(target, valid, harness_files, tree, redact)
    from harness_lint.conversion.from_manifests import export_converted

    return export_converted(target, valid, tree, admits, redact)
