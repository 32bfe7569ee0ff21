"""Map the keys of a skill, a command, an agent or a rule to a manifest's fields, and back."""

import re
from collections.abc import Callable
from typing import NamedTuple

from harness_lint.manifests.errors import InvalidInputError
from harness_lint.manifests.redaction import redact_free_value
from harness_lint.manifests.restoring import restore
from harness_lint.syntax.markdown_document import Unquoted
from harness_lint.syntax.values import Value

_BRACKETS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


class Field(NamedTuple):
    """One of a harness's keys, and the field that it fills."""

    key: str
    target: str
    """A field of the manifest, or else a key of `harnessSpecific`."""
    read: Callable[[Value, str], Value]
    """Returns the field's value, given the source's value and its text as written."""
    write: Callable[[Value, Value], Value]
    """Returns the value to write, in the same style as the source's."""
    is_a_list: bool = False

    def public(self, source: Value, spelling: str) -> Value:
        return redact_free_value(self.read(source, spelling), self.key)

    def value_to_write(self, edited: Value, source: Value, spelling: str) -> Value:
        """Return the value to write.

        If the field was not edited, that is the source's value in its original form.
        """
        plain = self.read(source, spelling)
        if not (_strings(edited) == edited if self.is_a_list else isinstance(edited, str)):
            raise InvalidInputError(
                f"`{self.target}` should be {'a list of strings' if self.is_a_list else 'a string'}"
            )
        wanted = restore(edited, redact_free_value(plain, self.key), plain)
        return source if wanted == plain else self.write(wanted, source)


def text(key: str, target: str = "") -> Field:
    return Field(key, target or key, read_text, lambda value, _: value)


def words(key: str) -> Field:
    """Describe a key that takes a string, or a list whose items are joined with spaces."""

    def read(value: Value, spelling: str) -> Value:
        return " ".join(_strings(value)) or None if isinstance(value, list) else read_text(value, spelling)

    return Field(key, key, read, lambda value, source: value.split() if isinstance(source, list) else value)


def tools(key: str, target: str = "", *, prefers_text: bool = False) -> Field:
    return Field(
        key,
        target or key,
        lambda value, _: split_names(value),
        _write_list(", ".join, prefers_text),
        is_a_list=True,
    )


def globs(key: str, *, is_yaml: bool = True, prefers_text: bool = False) -> Field:
    join = ", ".join if is_yaml else lambda items: Unquoted(",".join(items))
    return Field(
        key,
        "applies",
        lambda value, _: split_list(value, ","),
        _write_list(join, prefers_text or not is_yaml),
        is_a_list=True,
    )


def split_names(value: Value) -> list[str]:
    return split_list(value, ", \t\r\n")


def split_list(value: Value, separators: str) -> list[str]:
    """A list of strings as it is, or one string split at the separators outside brackets."""
    if not isinstance(value, str):
        return _strings(value)
    cuts = [-1]
    depth = 0
    for mark in re.finditer(rf"[{separators}()\[\]{{}}]", value):
        depth = max(depth + _BRACKETS.get(mark[0], 0), 0)
        if depth == 0 and mark[0] in separators:
            cuts.append(mark.start())
    items = (value[start + 1 : end].strip() for start, end in zip(cuts, [*cuts[1:], len(value)], strict=True))
    return [item.strip("\"'") for item in items if item]


def _write_list(
    join: Callable[[list[str]], str], prefers_text: bool = False
) -> Callable[[Value, Value], Value]:
    def write(items: Value, source: Value) -> Value:
        return join(items) if isinstance(source, str) or (source is None and prefers_text) else list(items)

    return write


def read_text(value: Value, spelling: str) -> str | None:
    """Return the text that the author meant.

    YAML makes a number of `name: 2024` and a list of `argument-hint: [file]`.
    """
    if isinstance(value, str):
        return value or None
    return spelling if value is not None and spelling and "\n" not in spelling else None


def _strings(value: Value) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []
