"""Whether a harness gets the keys of a file's frontmatter."""

import re

from harness_lint.formats.file_format import Place
from harness_lint.syntax.document import Document
from harness_lint.syntax.markdown_document import MarkdownDocument


def is_read(place: Place, document: Document, *, minds_quirks: bool = True) -> bool:
    return not (
        place.trips_on(document)
        or (isinstance(document, MarkdownDocument) and document.is_list)
        or late_frontmatter(place, document)
        or (minds_quirks and unmended_keys(place, document))
    )


def late_frontmatter(place: Place, document: Document) -> MarkdownDocument | None:
    """The file from a block on that has the harness's keys, and is not at the top."""
    schema = place.pitfalls.schema
    late = document.late if schema and isinstance(document, MarkdownDocument) else None
    return late if schema and late and not schema.keys.keys().isdisjoint(late.value) else None


def loose_keys(place: Place, document: Document) -> dict[str, str]:
    """The text of each entry that is not YAML, where the harness expects that."""
    if place.pitfalls.mends is None or not isinstance(document, MarkdownDocument):
        return {}
    entries = {key: document.extent((key,))[0].of(document.text) for key in document.loose}
    # Our reader is stricter than theirs about tabs and control characters.
    return {key: text for key, text in entries.items() if "".join(text.splitlines()).isprintable()}


def unmended_keys(place: Place, document: Document) -> list[str]:
    mends = place.pitfalls.mends
    return [
        key for key, text in loose_keys(place, document).items() if mends and not re.fullmatch(mends, text)
    ]
