"""The permission rules that OpenCode overrides: of those that match, the last one wins."""

from bisect import bisect_left, insort
from collections.abc import Iterator
from itertools import takewhile

from harness_lint.spec.quirks import IneffectiveRule
from harness_lint.spec.tools import ANY
from harness_lint.syntax.changes import LARGEST_TABLE, TableChange
from harness_lint.syntax.values import KeyPath, Table, Value, lookup, select, strings

_HOLDERS = ("", "agent.*.", "agents.*.")
_EFFECT = "{harness} takes the last rule that matches, so this one overrides a narrower one above it"
_ADVICE = "move it up, above the rules that it covers"


def ineffective_rules(config: Table) -> Iterator[IneffectiveRule]:
    for holder in _HOLDERS:
        for keys, table in (*select(config, f"{holder}permission"), *select(config, f"{holder}permission.*")):
            if isinstance(table, dict):
                yield from _in_version_1(keys, table)
        for keys, rules in select(config, f"{holder}permissions"):
            if isinstance(rules, list):
                yield from _in_version_2(keys, rules)


def _in_version_1(keys: KeyPath, table: Table) -> Iterator[IneffectiveRule]:
    patterns, in_order = list(table), sorted(table)
    ranks = {pattern: rank for rank, pattern in enumerate(patterns)}
    for pattern, effect in table.items():
        if not isinstance(effect, str):
            continue
        covered = [each for each in _covered_by(pattern, in_order) if ranks[each] < ranks[pattern]]
        if any(lost != effect for earlier in covered for _, lost in strings(table[earlier])):
            change = None
            if len(table) <= LARGEST_TABLE:
                order = [*patterns[: min(ranks[each] for each in covered)], pattern, *patterns]
                change = TableChange(keys, {key: table[key] for key in order})
            yield IneffectiveRule((*keys, pattern), _EFFECT, _ADVICE, change)


def _in_version_2(keys: KeyPath, rules: list[Value]) -> Iterator[IneffectiveRule]:
    actions: list[str] = []
    resources: dict[str, list[str]] = {}
    effects: dict[tuple[str, str], set[str]] = {}
    for index, rule in enumerate(rules):
        action, resource, effect = (lookup(rule, [key]) for key in ("action", "resource", "effect"))
        if not (isinstance(action, str) and isinstance(resource, str)):
            continue
        covered = ((a, r) for a in _covered_by(action, actions) for r in _covered_by(resource, resources[a]))
        if any(effects[earlier] != {str(effect)} for earlier in covered):
            yield IneffectiveRule((*keys, index), _EFFECT, _ADVICE)
        if action not in resources:
            insort(actions, action)
        if (action, resource) not in effects:
            insort(resources.setdefault(action, []), resource)
        effects.setdefault((action, resource), set()).add(str(effect))


def _covered_by(pattern: str, in_order: list[str]) -> Iterator[str]:
    """Return those of the sorted patterns that this pattern is sure to match whenever they do."""
    start = pattern.removesuffix(ANY)
    following = (in_order[index] for index in range(bisect_left(in_order, start), len(in_order)))
    return takewhile(
        lambda other: other == start or (start != pattern and other.startswith(start)), following
    )
