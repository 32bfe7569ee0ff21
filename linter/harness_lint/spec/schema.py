"""The terms in which a harness says which keys a table takes, and what their values must be."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import Value, items

_NONE: Mapping[Any, Any] = MappingProxyType({})
# JSON has no comments, so people write them as keys.
NOTE = regex(r"[_$/#].*|comments?|description|notes?", re.DOTALL)
IGNORES_IT = "ignores this key"


class Kind(NamedTuple):
    """What a value must be."""

    what: str
    example: str
    """Spelt so that JSON, TOML and YAML all take it, where that can be."""
    accepts: Callable[[Value], bool]
    """Whether the value is right on the outside, whatever its members."""
    members: "Kind | None" = None
    """That of each item of a list, or of each value of a table whose keys are free."""
    words: Sequence[str] = ()
    """The strings that are known to work. A later release may take more."""
    idle_words: Mapping[str, str] = _NONE
    """The strings that it knows and does not take here, each with what to do."""
    schema: "Schema | None" = None
    names_tools: bool = False
    effect: str | None = None
    """What the harness does about a wrong value, if that is milder here than in the rest of the table."""
    named_by: str | None = None
    """The key in which no two tables of this list may agree."""

    def fits(self, value: Value) -> bool:
        members = self.members
        return self.accepts(value) and (not members or all(members.fits(each) for _, each in items(value)))


class Ignored(NamedTuple):
    """A key that people write here, and that does nothing."""

    advice: str
    harmless: Sequence[Value] = ()
    """With one of these values it asks for what happens anyway."""


class Schema(NamedTuple):
    keys: Mapping[str, Kind]
    refusal: str | None = None
    """What the harness does about a missing key or a wrong value, if it gives up anything else."""
    required: Sequence[str] = ()
    expected: Sequence[str] = ()
    """Those that only some releases, or some readers, cannot do without."""
    instead: Mapping[str, str] = _NONE
    """Its own key for each of another harness's."""
    ignored: Mapping[str, Ignored] = _NONE
    is_strict: bool = False
    """Whether an unknown key brings the refusal too."""
    wrong_value: str | None = None
    """What it does about a wrong value under an optional key, if that is milder than the refusal."""
    refused: Collection[str] = ()
    """Where it is not strict: the unknown keys that bring the refusal all the same."""
    refuses_null: bool = False
    takes_empty: bool = False
    """Whether a required key only has to be there."""
    may_be_prose: bool = False
    """Whether a file with none of the keys counts as documentation."""
    may_be_declared: bool = False
    """Whether a config file that names the file can say what it lacks."""


def _of_type(what: str, example: str, *types: type) -> Kind:
    """In Python a truth value is a number too."""
    return Kind(what, example, lambda v: isinstance(v, types) and (bool in types or not isinstance(v, bool)))


ANYTHING = Kind("any value", '"..."', lambda _: True)
TEXT = _of_type("a string", '"..."', str)
NUMBER = _of_type("a number", "10", int, float)
BOOLEAN = _of_type("true or false", "true", bool)
LIST = _of_type("a list", "[...]", list)
TABLE = _of_type("a table of keys", "{...}", dict)
POSITIVE = Kind("a number above 0", "10", lambda value: NUMBER.accepts(value) and value > 0)
COUNT = Kind("a whole number above 0", "10", lambda value: POSITIVE.accepts(value) and value % 1 == 0)
SCALAR = _of_type("a string", '"..."', str, int, float, bool)
"""What a harness turns into a string."""


def list_of(members: Kind, what: str) -> Kind:
    return LIST._replace(what=f"a list of {what}", example=f"[{members.example}]", members=members)


def table_of(members: Kind, what: str) -> Kind:
    return TABLE._replace(what=f"a table of {what}", members=members)


def table_with(schema: Schema, example: str = TABLE.example) -> Kind:
    return TABLE._replace(schema=schema, example=example)


def one_of(*words: str) -> Kind:
    return TEXT._replace(what=f"one of {', '.join(words)}", example=f'"{words[0]}"', words=words)


def matching(pattern: str, what: str, example: str) -> Kind:
    return Kind(what, example, lambda value: isinstance(value, str) and bool(re.fullmatch(pattern, value)))


def either(one: Kind, other: Kind) -> Kind:
    """Only one of the two may have members, words or a schema."""
    return Kind(
        f"{one.what}, or {other.what}",
        one.example,
        lambda value: one.accepts(value) or other.accepts(value),
        members=one.members or other.members,
        words=one.words or other.words,
        schema=one.schema or other.schema,
    )


def tolerating(kind: Kind, other: Kind) -> Kind:
    """Either one, though a message asks only for the first."""
    return either(kind, other)._replace(what=kind.what)


def each(kind: Kind, names: str) -> dict[str, Kind]:
    """The keys, with spaces between, that take one kind."""
    return dict.fromkeys(names.split(), kind)


def ignoring(names: Collection[str], advice: str) -> dict[str, Ignored]:
    return dict.fromkeys(names, Ignored(advice))


TEXTS = list_of(TEXT, "strings")
TEXT_OR_TEXTS = either(TEXT, TEXTS)
TABLE_OF_TEXT = table_of(TEXT, "strings")
