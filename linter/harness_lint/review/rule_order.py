"""Compare two sequences of permission rules of which the last that matches decides."""

from collections.abc import Iterator
from itertools import combinations
from typing import TypeAlias

from harness_lint.review.change import Area, Effect
from harness_lint.review.difference import ABSENT, Difference, Place
from harness_lint.spec.access import RuleOrder
from harness_lint.spec.rule_patterns import ALLOW, ASK, DECISIONS, DENY, OrderedRule, decisions_for

# Each rule is compared with every other.
_MOST_RULES = 500

_Rules: TypeAlias = dict[OrderedRule, OrderedRule]
"""Each rule without its keys, with the rule as it is written. They are in their order."""


def compare_order(setting: RuleOrder, name: str, old: Place, new: Place) -> Iterator[Difference]:
    written = [setting.rules_in(each.value) for each in (old, new)]
    known = [_without_repeats(each) for each in written if each is not None and len(each) <= _MOST_RULES]
    if len(known) < len(written):
        if repr(old.value) != repr(new.value):
            yield Difference(Effect.WIDENED, Area.ALLOWED, f"the setting {name}", old, new)
        return
    before, after = known
    # What no rule matches gets a default, which is at worst this.
    default = DENY if setting.overrides else ASK
    removed = {rule.name: rule for rule in before if rule not in after}
    for rule in after:
        if rule not in before:
            was = removed.pop(rule.name, None)
            gains = [
                _strictness(each) - _strictness(rule.decision)
                for each in _others(rule, after, before, default)
            ]
            effect = _effect([*gains, *(_losses(was, before, after) if was else ())])
            old_rule = _place(before[was], old) if was else ABSENT
            yield Difference(effect, Area.ALLOWED, f"a rule in {name}", old_rule, _place(after[rule], new))
    for rule in removed.values():
        effect = _effect(_losses(rule, before, after))
        yield Difference(effect, Area.ALLOWED, f"a rule in {name}", _place(before[rule], old), ABSENT)
    yield from _swaps(name, before, after, old, new)


def _swaps(name: str, before: _Rules, after: _Rules, old: Place, new: Place) -> Iterator[Difference]:
    positions = {rule: position for position, rule in enumerate(before)}
    overruled: dict[OrderedRule, list[int]] = {}
    for first, last in combinations(filter(positions.__contains__, after), 2):
        if positions[first] > positions[last] and first.decision != last.decision and first.may_overlap(last):
            overruled.setdefault(last, []).append(_strictness(first.decision) - _strictness(last.decision))
    for rule, gains in overruled.items():
        was, now = _place(before[rule], old), _place(after[rule], new)
        verb, consequence = "was moved", "so it now overrules another"
        yield Difference(_effect(gains), Area.ALLOWED, f"a rule in {name}", was, now, verb, consequence)


def _losses(removed: OrderedRule, before: _Rules, after: _Rules) -> list[int]:
    return [
        _strictness(removed.decision) - _strictness(each) for each in _others(removed, before, after, ALLOW)
    ]


def _others(rule: OrderedRule, own: _Rules, other: _Rules, default: str) -> set[str]:
    """Return what the other side may decide in the cases that this rule decides on its own side."""
    order = list(own)
    later = {each.name for each in order[order.index(rule) + 1 :]}
    return decisions_for(rule, [each for each in other if each.name not in later], default)


def _effect(gains: list[int]) -> Effect:
    """Each gain says by how many steps some case has become more lenient."""
    return Effect.WIDENED if max(gains) > 0 else Effect.NARROWED if min(gains) < 0 else Effect.CHANGED


def _strictness(decision: str) -> int:
    return DECISIONS.index(decision)


def _without_repeats(rules: list[OrderedRule]) -> _Rules:
    last = {rule.name: rule for rule in rules}
    return {rule._replace(keys=()): rule for rule in rules if last[rule.name] is rule}


def _place(rule: OrderedRule, holder: Place) -> Place:
    return Place(f"{rule.decision} {rule.name}", (*holder.keys, *rule.keys))
