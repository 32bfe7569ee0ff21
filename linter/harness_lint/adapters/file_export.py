"""Build what came from one source file. The lint's round trip runs this on every file."""

from collections import Counter
from collections.abc import Sequence

from harness_lint.adapters.importing import warn_of_fault
from harness_lint.discovery.catalog import Match
from harness_lint.formats.results import Exported
from harness_lint.manifests.redaction import REDACTED, redact_name
from harness_lint.manifests.types import Manifest
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import Fault, FaultKind
from harness_lint.syntax.source import Source
from harness_lint.syntax.values import dotted, strings


def export_file(match: Match, manifests: Sequence[Manifest]) -> Exported:
    site = match.site
    exported = Exported(site)
    for path, sha256 in dict.fromkeys((file.path, file.sha256) for own in manifests for file in own.files):
        if not (source := site.files.get(path)):
            exported.warn("SOURCE_FILE_MISSING", "the file is left out", path)
        elif source.sha256 != sha256:
            exported.warn("SOURCE_FILE_CHANGED", "it differs from the imported one", path)
    document = match.parse()
    if isinstance(document, Fault):
        warn_of_fault(match, document, exported)
    else:
        match.place.write(document, manifests, exported)
    return exported


def warn_of_changes(match: Match, exported: Exported) -> None:
    """Say what the files have gained or lost that no manifest asked for."""
    before, source = match.parse(), match.site.source
    for path, content in exported.files.items():
        after = Source(path, content).parse(match.place.syntax)
        if isinstance(before, Fault) or isinstance(after, Fault):
            continue
        if path != match.site.path and not match.harness.lookup_of(path):
            exported.warn("NO_HARNESS_PROJECTION", f"{match.harness.title} does not load the new path", path)
        if after.text.count(REDACTED) > before.text.count(REDACTED):
            exported.warn("SECRET_PLACEHOLDER", ", ".join(_placeholders(after)) or "in the text", path)
        if match.place.syntax.kind is FaultKind.TOML and (lost := _lost_comments(before, after)):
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
