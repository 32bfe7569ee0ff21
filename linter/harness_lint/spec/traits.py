"""Traits: settings by their meaning, such as a timeout, whatever key and unit a harness uses for them."""

import math
from collections.abc import Callable, Collection, Iterable
from enum import Enum
from typing import NamedTuple, TypeAlias

from harness_lint.spec.fields import split_names
from harness_lint.syntax.values import Table, Value


class Trait(Enum):
    NAME = "name"
    DESCRIPTION = "description"
    LICENSE = "licence"
    COMPATIBILITY = "compatibility"
    METADATA = "metadata"
    RELEVANT_FILES = "the files that it is offered for"
    TIMEOUT = "timeout"
    BACKGROUND = "runs in the background"
    STATUS_MESSAGE = "status message"
    MAX_TURNS = "most turns"
    TEMPERATURE = "temperature"
    GLOBS = "applies to some files only"
    OFF = "switched off"
    ONLY_TOOLS = "only these tools"
    EXCEPT_TOOLS = "all tools but these"
    ASKS_FIRST = "asks before a change"
    READ_ONLY = "read-only"
    USER_ONLY = "only the user starts it"
    OTHER_LIMIT = "a limit that no other harness has"

    @property
    def restricts(self) -> bool:
        """Whether a primitive without this trait could do more, or would apply to more files."""
        return self in _RESTRICTIONS


_RESTRICTIONS = frozenset(
    {
        Trait.GLOBS,
        Trait.OFF,
        Trait.ONLY_TOOLS,
        Trait.EXCEPT_TOOLS,
        Trait.ASKS_FIRST,
        Trait.READ_ONLY,
        Trait.USER_ONLY,
        Trait.OTHER_LIMIT,
    }
)

Traits: TypeAlias = dict[Trait, Value]
MILLISECONDS = 1000


class TraitKey(NamedTuple):
    """One of a harness's keys, and how to translate its value to and from traits."""

    name: str
    read: Callable[[Value], Traits | None]
    """Returns the traits that a value stands for, or None if the value makes no sense."""
    spells: Collection[Trait] = ()
    """The traits that this key can express. A conversion writes a trait under the first key that can."""
    write: Callable[[Traits], Value] = lambda traits: None


def traits_in(table: Table, keys: Iterable[TraitKey]) -> set[Trait]:
    return {trait for key in keys if key.name in table for trait in key.read(table[key.name]) or ()}


def plain(name: str, trait: Trait, kind: type | tuple[type, ...] = str) -> TraitKey:
    return TraitKey(
        name,
        lambda value: {trait: value} if isinstance(value, kind) else None,
        [trait],
        lambda own: own[trait],
    )


def number(name: str, trait: Trait) -> TraitKey:
    return plain(name, trait, (int, float))


def timeout(name: str, per_second: int = 1) -> TraitKey:
    """Describe a timeout's key.

    The trait is in seconds, and is rounded up to a whole number when it is written.
    """

    def read(value: Value) -> Traits | None:
        is_a_time = isinstance(value, int | float) and not isinstance(value, bool) and 0 < value < 2**53
        return {Trait.TIMEOUT: value / per_second} if is_a_time else None

    return TraitKey(
        name, read, [Trait.TIMEOUT], lambda own: math.ceil(round(own[Trait.TIMEOUT] * per_second, 6))
    )


def switch(name: str, trait: Trait, on: Value = True, off: Collection[Value] = ()) -> TraitKey:
    """Describe a key of which one value turns a trait on.

    The opposite boolean, or a value in `off`, sets no trait.
    """

    def read(value: Value) -> Traits | None:
        if value == on:
            return {trait: True}
        return {} if isinstance(value, bool) or (isinstance(value, str) and value in off) else None

    return TraitKey(name, read, [trait], lambda _: on)


def names(name: str, trait: Trait, join: Callable[[list[str]], Value] = list) -> TraitKey:
    """Describe a key that takes a list of names, or one string of them."""

    def read(value: Value) -> Traits | None:
        if not isinstance(value, str | list):
            return None
        return {trait: split_names(value)} if value != "" else {}

    return TraitKey(name, read, [trait], lambda own: join(own[trait]))


def restriction(name: str, applies: Callable[[Value], bool] = bool) -> TraitKey:
    """Describe a restriction that only this harness has.

    If it does not apply to a value, the key is treated as unknown.
    """
    return TraitKey(
        name, lambda value: {Trait.OTHER_LIMIT: True} if applies(value) else None if value else {}
    )


def restriction_unless(name: str, *idle_values: Value) -> TraitKey:
    """Describe a key that is a restriction with any value but these."""
    return TraitKey(name, lambda value: {} if value in idle_values else {Trait.OTHER_LIMIT: True})


def default_value(name: str, *values: Value) -> TraitKey:
    """Describe a key that, with one of these values, only states the default."""
    return TraitKey(name, lambda value: {} if value in values else None)
