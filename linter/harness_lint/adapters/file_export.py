"""Rebuild one source file from its manifests. The lint's round trip does this for every file."""

from collections import Counter
from collections.abc import Sequence

from harness_lint.adapters.importing import warn_of_fault
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.formats.results import Exported
from harness_lint.manifests.redaction import REDACTED, redact_name
from harness_lint.manifests.types import Manifest
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import Fault, FaultKind
from harness_lint.syntax.source import Source
from harness_lint.syntax.values import dotted, strings


def export_file(harness_file: HarnessFile, manifests: Sequence[Manifest]) -> Exported:
    found_file = harness_file.found
    exported = Exported(found_file)
    for path, sha256 in dict.fromkeys((file.path, file.sha256) for own in manifests for file in own.files):
        # The file's own text may be a planned change, which the tree does not have.
        if not (source := found_file.source if path == found_file.path else found_file.tree.get(path)):
            exported.warn("SOURCE_FILE_MISSING", "the file is left out", path)
        elif source.sha256 != sha256:
            exported.warn("SOURCE_FILE_CHANGED", "it differs from the imported one", path)
    document = harness_file.parse()
    if isinstance(document, Fault):
        warn_of_fault(harness_file, document, exported)
    else:
        harness_file.format.write(document, manifests, exported)
    return exported


def warn_of_changes(harness_file: HarnessFile, exported: Exported) -> None:
    """Warn about each difference between the source and the export that no manifest asked for."""
    before, source = harness_file.parse(), harness_file.source
    for path, content in exported.files.items():
        after = Source(path, content).parse(harness_file.format.syntax)
        if isinstance(before, Fault) or isinstance(after, Fault):
            continue
        if path != harness_file.path and not harness_file.harness.search_path_of(path):
            exported.warn(
                "NO_HARNESS_PROJECTION", f"{harness_file.harness.title} does not load the new path", path
            )
        if after.text.count(REDACTED) > before.text.count(REDACTED):
            exported.warn("SECRET_PLACEHOLDER", ", ".join(_placeholders(after)) or "in the text", path)
        if harness_file.format.syntax.kind is FaultKind.TOML and (lost := _lost_comments(before, after)):
            lines = ", ".join(str(source.line_at(offset)) for offset in lost)
            exported.warn("TOML_COMMENT_DROPPED", f"lines {lines}")


def _placeholders(document: Document) -> list[str]:
    found = (keys for keys, text in strings(document.value) if REDACTED in text)
    return [dotted(tuple(redact_name(k) if isinstance(k, str) else k for k in keys)) for keys in found]


def _lost_comments(before: Document, after: Document) -> list[int]:
    kept = Counter(after.comment_texts)
    lost = []
    for comment, text in zip(before.comments, before.comment_texts, strict=True):
        kept[text] -= 1
        if kept[text] < 0:
            lost.append(comment.start)
    return lost
