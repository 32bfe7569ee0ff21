"""A change as a comparison finds it, before it is masked and put into words."""

import json
from typing import NamedTuple

from harness_lint.review.change import Area, Effect
from harness_lint.spec.schema import COMMENT_KEY
from harness_lint.syntax.values import KeyPath, Table, Value, lookup


class Place(NamedTuple):
    """A value, and where it stands in its file."""

    value: Value = None
    """None if it is absent. A `Source` stands for the text of a whole file."""
    keys: KeyPath = ()
    offset: int | None = None
    """Where it stands, if keys cannot say that."""

    def child(self, key: str) -> "Place":
        return Place(lookup(self.value, [key]), (*self.keys, key))

    @property
    def is_absent(self) -> bool:
        return self.value is None


ABSENT = Place()


class Difference(NamedTuple):
    effect: Effect
    area: Area
    subject: str
    """Such as "the MCP server `wiki`"."""
    old: Place
    new: Place
    verb: str = ""
    """By default, that the subject was added, removed or changed."""
    consequence: str = ""


def ticked(name: object) -> str:
    """Put a name from a reviewed file into a subject. It is masked later, when the file's text is at hand."""
    return "`" + (str(name).replace("`", "\\u0060") or '""') + "`"


def identity_of(value: Value) -> str:
    """Return a text that is equal for values which differ only in layout and in the order of keys."""
    return json.dumps(value, sort_keys=True, default=str)


def without_comments(entry: Table) -> Table:
    """Return a hook or an MCP server without its notes for people, and without its empty values."""
    notes = [key for key, value in entry.items() if isinstance(value, str) and COMMENT_KEY.fullmatch(key)]
    return {key: value for key, value in entry.items() if key not in notes and value not in (None, {})}
