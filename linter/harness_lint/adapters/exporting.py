"""From manifests back to a harness's files."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from harness_lint.adapters.catalog import Match, catalog, harness_by_id
from harness_lint.adapters.importing import warn_of_fault
from harness_lint.manifests.types import Manifest
from harness_lint.manifests.warnings import AdapterWarning
from harness_lint.primitives.config_file import ConfigFile
from harness_lint.primitives.exchange import Exported
from harness_lint.primitives.files import Files
from harness_lint.syntax.faults import Fault

_LEAVES_THE_ROOT = re.compile(r"\A(?:[\\/]|~[\\/]|[A-Za-z]:[\\/])|(?:\A|[\\/])\.\.(?:[\\/]|\Z)")


class ExportResult(NamedTuple):
    files: dict[str, str | bytes]
    warnings: list[AdapterWarning]


def export_to(
    harness: str, manifests: Iterable[Manifest], files: Mapping[str, str | bytes], *, redact: Literal[False]
) -> ExportResult:
    """Build a harness's files from its manifests. Bodies and redacted values come from `files`.

    Every config file of the harness comes out, with the entries that still have a manifest. Each file has the
    type, `str` or `bytes`, that it has in `files`. Raises ValueError for a path that leaves the root.
    """
    if redact:
        raise ValueError("only redact=False is supported: the output holds the source files' values")
    target = harness_by_id(harness)
    matches = {match.site.path: match for match in catalog(Files.of(files)) if match.harness is target}
    by_path: dict[str, list[Manifest]] = {
        path: []
        for path, match in matches.items()
        if isinstance(match.place, ConfigFile) and not match.is_misplaced
    }
    result = ExportResult({}, [])
    for manifest in manifests:
        path = _inside_root(manifest.harness_specific.get("path", ""))
        if manifest.source_harness == harness and path in matches:
            by_path.setdefault(path, []).append(manifest)
        elif manifest.source_harness == harness and path not in files:
            result.warnings.append(
                AdapterWarning("SOURCE_FILE_MISSING", path, f"a {manifest.kind} is left out")
            )
        else:
            detail = f"a {manifest.kind} of this file has no place in {target.title}"
            result.warnings.append(AdapterWarning("NO_HARNESS_PROJECTION", path, detail))

    for path, own in by_path.items():
        exported = export_file(matches[path], own)
        result.warnings.extend(exported.warnings)
        result.files.update(
            {path: copy for path, copy in exported.copies.items() if path not in result.files}
        )
        result.files.update(exported.files)
    for path in result.files:
        _inside_root(path)
    return result


def export_file(match: Match, manifests: Sequence[Manifest]) -> Exported:
    """The part of `export_to` that builds what came from one source file."""
    site = match.site
    exported = Exported(site)
    for path, sha256 in dict.fromkeys((file.path, file.sha256) for own in manifests for file in own.files):
        if not (source := site.files.get(path)):
            exported.warnings.append(AdapterWarning("SOURCE_FILE_MISSING", path, "the file is left out"))
        elif source.sha256 != sha256:
            exported.warnings.append(
                AdapterWarning("SOURCE_FILE_CHANGED", path, "it differs from the imported one")
            )
    document = match.parse()
    if isinstance(document, Fault):
        warn_of_fault(match, document, exported)
    else:
        match.place.write(document, manifests, exported)
    return exported


def _inside_root(path: str) -> str:
    if _LEAVES_THE_ROOT.search(path):
        raise ValueError("a manifest gives a path that is absolute or leaves the root")
    return path
