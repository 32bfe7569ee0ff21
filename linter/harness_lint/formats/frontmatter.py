"""Decide whether a harness gets the keys of a file's frontmatter."""

import re

from harness_lint.formats.file_format import FileFormat
from harness_lint.syntax.document import Document
from harness_lint.syntax.markdown_document import MarkdownDocument


def gets_frontmatter(file_format: FileFormat, document: Document, *, with_quirks: bool = True) -> bool:
    return not (
        file_format.rejects(document)
        or (isinstance(document, MarkdownDocument) and document.is_list)
        or late_frontmatter(file_format, document)
        or (with_quirks and rejected_keys(file_format, document))
    )


def late_frontmatter(file_format: FileFormat, document: Document) -> MarkdownDocument | None:
    """If the file has frontmatter that is not at its top, return the file as it would read from there."""
    schema = file_format.quirks.schema
    late = document.late if schema and isinstance(document, MarkdownDocument) else None
    return late if schema and late and not schema.keys.keys().isdisjoint(late.value) else None


def non_yaml_keys(file_format: FileFormat, document: Document) -> dict[str, str]:
    """Return the text of each entry that is not valid YAML, if the harness expects YAML."""
    if file_format.quirks.tolerated_yaml is None or not isinstance(document, MarkdownDocument):
        return {}
    entries = {key: document.extent((key,))[0].of(document.text) for key in document.non_yaml_keys}
    # Our reader is stricter than theirs about tabs and control characters.
    return {key: text for key, text in entries.items() if "".join(text.splitlines()).isprintable()}


def rejected_keys(file_format: FileFormat, document: Document) -> list[str]:
    tolerated_yaml = file_format.quirks.tolerated_yaml
    return [
        key
        for key, text in non_yaml_keys(file_format, document).items()
        if tolerated_yaml and not re.fullmatch(tolerated_yaml, text)
    ]
