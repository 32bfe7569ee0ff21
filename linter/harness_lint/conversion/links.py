"""Keep the relative links of a text working in a copy that lies in another folder."""

import posixpath
from urllib.parse import quote, unquote

from harness_lint.conversion.item_conversion import ItemConversion
from harness_lint.formats.imports import named_from, relative_to
from harness_lint.syntax.markdown import Markdown
from harness_lint.syntax.text import Span, splice


def with_links_from(path: str, body: str, conversion: ItemConversion) -> str:
    """Return the body with its links made relative to a file at this path. A skill's own files move with it.

    Only a sync does this, since it would take a link that somebody corrects in the copy for an edit.
    """
    item, tree = conversion.item, conversion.item.file.found.tree
    if not conversion.for_a_sync or "](" not in body:
        return body
    own_folder = (posixpath.dirname(item.path) + "/",) * (item.kind == "skill")
    edits = []
    for link in Markdown(body).links:
        written = link.target.partition("#")[0]
        name, start = unquote(written), body.rfind(f"]({written}", *link.at) + len("](")
        paths = (named_from(each, name) for each in (item.path, item.file.source.path))
        meant = next(filter(tree.has, paths), None) if written and start > link.at.start + 1 else None
        if meant and meant != named_from(path, name) and not f"{meant}/".startswith(own_folder):
            edits.append((Span(start, start + len(written)), quote(relative_to(path, meant))))
    return splice(body, sorted(edits))
