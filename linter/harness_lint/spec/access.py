"""The fields with which a harness package says which settings run code, and which allow or forbid something.

Each `pattern` is a path of dotted keys, in which `*` is any key or index.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple, TypeAlias

from harness_lint.spec.fields import split_names
from harness_lint.spec.rule_patterns import Covers, OrderedRule
from harness_lint.syntax.values import KeyPath, Table, Value, items, select


class Runs(NamedTuple):
    """A setting that runs a command or loads code."""

    pattern: str
    only_if: Callable[[str, Value], bool] = lambda key, value: True


class Scale(NamedTuple):
    """A mode or a switch."""

    pattern: str
    steps: Sequence[Value]
    """Its values, from the one that allows least. None is for an absent key, and a tuple for equal values."""
    runs: bool = False
    """Whether it decides what code is loaded."""

    def rank_of(self, value: Value) -> int | None:
        value = {"true": True, "false": False}.get(value, value) if isinstance(value, str) else value
        steps = (step if isinstance(step, tuple) else (step,) for step in self.steps)
        return next((rank for rank, step in enumerate(steps) if value in step), None)


class ListKind(Enum):
    ALLOWS = "allows what it lists"
    FORBIDS = "forbids what it lists, or asks first"
    ALLOWS_ONLY = "allows only what it lists, and without it everything is allowed"
    REQUIRES_ONLY = "requires only what it lists, and without it everything is required"


class RuleList(NamedTuple):
    """A list of permission rules, tools, folders or hosts, whose order has no meaning."""

    pattern: str
    kind: ListKind
    covers: Covers = operator.eq
    stricter: str = ""
    """The key of a list beside this one that forbids more firmly, as `deny` does beside `ask`."""
    exception: str = "(?!)"
    """A regular expression for the rules that take back a part of the others."""

    def rules_in(self, value: Value) -> dict[str, KeyPath] | None:
        """Return each rule with its keys in the value, or None if the value is no list of rules."""
        if isinstance(value, str):
            return dict.fromkeys(split_names(value), ())
        is_a_list = isinstance(value, list) and all(isinstance(rule, str) for rule in value)
        return {rule: (index,) for index, rule in items(value)} if is_a_list or value is None else None


class RuleOrder(NamedTuple):
    """Permission rules of which the last that matches decides."""

    pattern: str
    rules_in: Callable[[Value], list[OrderedRule] | None]
    """Returns None if the value has a shape that it does not know."""
    overrides: bool = False
    """Whether the rules follow those of another file, so that one which asks may lift a denial there."""


class Unranked(NamedTuple):
    """A setting whose values cannot be put in order."""

    pattern: str
    is_harmless: bool = False
    """Whether it allows nothing, although it stands among settings that do. Otherwise any change widens."""


Setting: TypeAlias = Runs | Scale | RuleList | RuleOrder | Unranked


def running_values(settings: Sequence[Setting], table: Table) -> Iterator[tuple[KeyPath, Value]]:
    """Yield each of the table's settings that runs a command or decides what code is loaded."""
    for setting in settings:
        if isinstance(setting, Runs):
            found = select(table, setting.pattern)
            yield from ((keys, value) for keys, value in found if setting.only_if(str(keys[-1]), value))
        elif isinstance(setting, Scale) and setting.runs:
            yield from select(table, setting.pattern)


def allows(patterns: str, covers: Covers = operator.eq) -> list[Setting]:
    """Describe several settings, whose patterns are separated by spaces. So do the functions below."""
    return [RuleList(pattern, ListKind.ALLOWS, covers) for pattern in patterns.split()]


def forbids(patterns: str, covers: Covers = operator.eq) -> list[Setting]:
    return [RuleList(pattern, ListKind.FORBIDS, covers) for pattern in patterns.split()]


def allows_only(patterns: str, covers: Covers = operator.eq) -> list[Setting]:
    return [RuleList(pattern, ListKind.ALLOWS_ONLY, covers) for pattern in patterns.split()]


def switches(patterns: str, *, wider: bool, default: bool) -> list[Setting]:
    """`wider` is the value that allows more."""
    steps = [(value, None) if value is default else value for value in (not wider, wider)]
    return [Scale(pattern, steps) for pattern in patterns.split()]


def runs(patterns: str) -> list[Setting]:
    return [Runs(pattern) for pattern in patterns.split()]


def unranked(patterns: str, *, is_harmless: bool = False) -> list[Setting]:
    return [Unranked(pattern, is_harmless) for pattern in patterns.split()]
