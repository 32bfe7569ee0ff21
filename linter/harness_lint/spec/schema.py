"""The fields with which a harness package says which keys a table takes, and what their values must be."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import Value, items

_NONE: Mapping[Any, Any] = MappingProxyType({})
# JSON has no comments, so people write them as keys.
COMMENT_KEY = regex(r"[_$/#].*|comments?|description|notes?", re.DOTALL)
IGNORES_IT = "ignores this key"
IGNORES_THE_FILE = "ignores this whole file"


class IgnoredKey(NamedTuple):
    """A key that people write here, and that does nothing."""

    advice: str
    harmless: Sequence[Value] = ()
    """With one of these values the key asks for what happens anyway, so nothing is lost."""
    works_if_personal: bool = False
    """Whether the key does work in the personal file of a project, such as `settings.local.json`."""
    works_at_home: bool = False
    """Whether the key does work in the user's own config."""


class ValueType(NamedTuple):
    """What a value must be."""

    what: str
    example: str
    """An example for messages, written so that it is valid in JSON, TOML and YAML where that is possible."""
    accepts: Callable[[Value], bool]
    """Whether a value has the right type. Its members are checked separately."""
    members: "ValueType | None" = None
    """The type of each item of a list, or of each value of a table that may have any keys."""
    named_members: Mapping[str, "ValueType"] = _NONE
    """In a table that may have any keys, the keys whose type is not that of `members`."""
    alternatives: Sequence["ValueType"] = ()
    """If there are any, a value must have one of these types."""
    words: Sequence[str] = ()
    """The strings that are known to work. A later release may take more."""
    unsupported_values: Mapping[str, str] = _NONE
    """Patterns for the strings that have the right form but are not accepted here, each with advice."""
    schema: "Schema | None" = None
    names_tools: bool = False
    effect: str | None = None
    """What the harness does about a wrong value, if that is milder here than in the rest of the table."""
    named_by: str | None = None
    """The key whose value must be different in each table of this list."""
    ignored: IgnoredKey | None = None
    """For a key that counts only in other files, such as the user's own settings."""

    def for_value(self, value: Value) -> "ValueType":
        """Return the alternative that a value is meant to have, or this type if there is none."""
        if not (fitting := self.alternatives and [each for each in self.alternatives if each.accepts(value)]):
            return self
        meant = max(fitting, key=lambda each: each._likeness(value)).for_value(value)
        if self.effect or self.names_tools:
            return meant._replace(effect=meant.effect or self.effect, names_tools=self.names_tools)
        return meant

    def member(self, step: str | int) -> "ValueType | None":
        return self.named_members.get(str(step)) or self.members

    def fits(self, value: Value) -> bool:
        meant = self.for_value(value)
        members = ((meant.member(step), each) for step, each in items(value))
        return meant.accepts(value) and all(member.fits(each) for member, each in members if member)

    def _likeness(self, value: Value) -> tuple[int, ...]:
        if not (self.schema and isinstance(value, dict)):
            return (not self.words or value in self.words,)
        schema = self.schema
        return (
            all(value.get(key) == tag for key, tag in schema.when.items()),
            all(key in value for key in schema.required),
            sum(key in schema.keys for key in value),
        )


class Schema(NamedTuple):
    keys: Mapping[str, ValueType]
    on_error: str | None = None
    """What the harness does about a missing key or a wrong value, such as "skips this skill"."""
    required: Sequence[str] = ()
    expected: Sequence[str] = ()
    """The keys that only some releases or programs require."""
    renames: Mapping[str, str] = _NONE
    """For each key of another harness, this harness's key with the same meaning."""
    ignored: Mapping[str, IgnoredKey] = _NONE
    is_strict: bool = False
    """Whether an unknown key has the effect of a wrong value."""
    on_wrong_value: str | None = None
    """What the harness does about a wrong value under an optional key, if that is milder than `on_error`."""
    refused: Collection[str] = ()
    """For a schema that is not strict, the unknown keys that still have the effect in `on_error`."""
    refuses_null: bool = False
    takes_empty: bool = False
    """Whether the harness still loads the table if a required key is empty."""
    needs_text: bool = True
    """Whether an empty string under a required key is as bad as none."""
    when: Mapping[str, Value] = _NONE
    """The values, such as a `type`, that tell this table from its alternatives."""
    may_be_prose: bool = False
    """Whether a file with none of the keys counts as documentation."""
    may_be_declared: bool = False
    """Whether a config that names the file can supply the keys that the file lacks."""


def _of_type(what: str, example: str, *types: type) -> ValueType:
    """Describe a value of some Python types.

    A boolean does not count as a number, although Python says so.
    """
    return ValueType(
        what, example, lambda v: isinstance(v, types) and (bool in types or not isinstance(v, bool))
    )


ANYTHING = ValueType("any value", '"..."', lambda _: True)
TEXT = _of_type("a string", '"..."', str)
NUMBER = _of_type("a number", "10", int, float)
BOOLEAN = _of_type("true or false", "true", bool)
LIST = _of_type("a list", "[...]", list)
TABLE = _of_type("a table of keys", "{...}", dict)
POSITIVE = ValueType("a number above 0", "10", lambda value: NUMBER.accepts(value) and value > 0)
COUNT = ValueType("a whole number above 0", "10", lambda value: POSITIVE.accepts(value) and value % 1 == 0)
NULL = ValueType("null", "null", lambda value: value is None)
SCALAR = _of_type("a string", '"..."', str, int, float, bool)
"""Any value that a harness converts to a string."""


def list_of(members: ValueType, what: str) -> ValueType:
    return LIST._replace(what=f"a list of {what}", example=f"[{members.example}]", members=members)


def table_of(members: ValueType, what: str) -> ValueType:
    return TABLE._replace(what=f"a table of {what}", members=members)


def table_with(schema: Schema, example: str = TABLE.example) -> ValueType:
    return TABLE._replace(schema=schema, example=example)


def one_of(*words: str) -> ValueType:
    return TEXT._replace(what=f"one of {', '.join(words)}", example=f'"{words[0]}"', words=words)


def matching(pattern: str, what: str, example: str) -> ValueType:
    return ValueType(
        what, example, lambda value: isinstance(value, str) and bool(re.fullmatch(pattern, value))
    )


def either(*alternatives: ValueType) -> ValueType:
    return ValueType(
        ", or ".join(dict.fromkeys(each.what for each in alternatives)),
        alternatives[0].example,
        lambda value: any(each.accepts(value) for each in alternatives),
        alternatives=alternatives,
    )


def tolerating(value_type: ValueType, *others: ValueType) -> ValueType:
    """Describe a value of any of these types, but let messages ask only for the first."""
    return either(value_type, *others)._replace(what=value_type.what)


def each(value_type: ValueType, names: str) -> dict[str, ValueType]:
    """Give several keys the same type. `names` holds the keys, separated by spaces."""
    return dict.fromkeys(names.split(), value_type)


def ignoring(names: Collection[str], advice: str) -> dict[str, IgnoredKey]:
    return dict.fromkeys(names, IgnoredKey(advice))


URL = matching(r"(?s)[A-Za-z][\w+.-]*:.+", "a URL", '"https://example.com"')
TEXTS = list_of(TEXT, "strings")
TEXT_OR_TEXTS = either(TEXT, TEXTS)
TABLE_OF_TEXT = table_of(TEXT, "strings")
