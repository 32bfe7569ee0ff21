"""The permission rules that match no command, or that OpenCode overrides: the last match wins."""

from bisect import bisect_left, insort
from collections.abc import Iterator
from itertools import takewhile

from harness_lint.harnesses.command_patterns import ONLY_THE_BARE_COMMAND, is_incomplete
from harness_lint.spec.quirks import IneffectiveRule
from harness_lint.spec.tools import ANY
from harness_lint.syntax.changes import LARGEST_TABLE, KeyChange, TableChange
from harness_lint.syntax.values import KeyPath, Table, Value, lookup, select, strings

_HOLDERS = ("", "agent.*.", "agents.*.")
_EFFECT = "{harness} takes the last rule that matches, so this one overrides a narrower one above it"
_ADVICE = "move it up, above the rules that it covers"
_TAKES_THE_COLON = "{harness} looks for this colon in the command, so the rule matches none"
_SPLITS_A_PIPE = "{harness} compares each command of a pipe by itself, so this rule matches none"


def ineffective_rules(config: Table) -> Iterator[IneffectiveRule]:
    for holder in _HOLDERS:
        for keys, table in (*select(config, f"{holder}permission"), *select(config, f"{holder}permission.*")):
            if isinstance(table, dict):
                yield from _in_version_1(keys, table)
        for keys, table in select(config, f"{holder}permission.bash"):
            if isinstance(table, dict):
                yield from _matching_no_command(keys, table)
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


def _matching_no_command(keys: KeyPath, table: Table) -> Iterator[IneffectiveRule]:
    for pattern, effect in table.items():
        start = pattern.removesuffix(":*")
        has_a_colon = start != pattern and " run " not in pattern  # a package script may have one in its name
        if effect not in ("deny", "ask") or effect in (
            table.get(each) for each in (ANY, f"{start} *", f"{start}*")
        ):
            continue
        if has_a_colon or is_incomplete(pattern):
            change = None if f"{start} *" in table else KeyChange(keys, pattern, f"{start} *")
            if has_a_colon:
                yield IneffectiveRule((*keys, pattern), _TAKES_THE_COLON, 'end it in " *" instead', change)
            else:
                yield IneffectiveRule((*keys, pattern), ONLY_THE_BARE_COMMAND, 'end it in " *"', change)
        elif " | " in pattern:
            yield IneffectiveRule((*keys, pattern), _SPLITS_A_PIPE, 'name one of them, as in "curl *"')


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
