"""Read from a vendor's reference page the files in which each key counts."""

import json
import re

from key_tables.json_schema import Rows

_SECTION = re.compile(r"^### `([\w.]+)`\n(.*?)(?=^##|\Z)", re.MULTILINE | re.DOTALL)
_SCOPE = re.compile(r"^\* \*\*Scope\*\*: \[`([^`]+)`", re.MULTILINE)
_DEFAULT = re.compile(r"^\* \*\*Default\*\*: `(true|false)`", re.MULTILINE)
_EVERYWHERE = "Any file"


def add_scopes(rows: Rows, page: str) -> None:
    """Mark each key that does not count everywhere. A key that only the page has may hold anything."""
    for dotted, text in _SECTION.findall(page):
        path, scope = dotted.replace(".", "/"), _SCOPE.search(text)
        parent = path.rpartition("/")[0]
        if not scope or (parent and (path not in rows or "scope" in rows[parent])):
            continue
        row = rows.setdefault(path, {"type": "any"})
        if scope[1] != _EVERYWHERE:
            default = _DEFAULT.search(text)
            row |= {"scope": scope[1]} | ({"default": json.loads(default[1])} if default else {})
