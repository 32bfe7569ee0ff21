"""Compare two lists of permission rules, tools, folders or hosts."""

import operator
import re
from collections.abc import Collection, Iterator

from harness_lint.review.change import Area, Effect
from harness_lint.review.difference import ABSENT, Difference, Place
from harness_lint.spec.access import ListKind, RuleList

# Each rule that was added or removed is compared with every other.
_MOST_COMPARISONS = 250_000


def compare_lists(
    setting: RuleList, name: str, old: Place, new: Place, stricter: tuple[Place, Place]
) -> Iterator[Difference]:
    """`stricter` is the list that `setting.stricter` names, before and after."""
    before, after = setting.rules_in(old.value), setting.rules_in(new.value)
    if before is None or after is None:
        yield Difference(Effect.WIDENED, Area.ALLOWED, f"the list {name}", old, new)
    elif (effect := _effect_of_the_whole(setting, old, new)) is not None:
        is_lifted = setting.kind is ListKind.ALLOWS_ONLY and new.is_absent
        consequence = "so that limit no longer applies" if is_lifted else ""
        yield Difference(effect, Area.ALLOWED, f"the list {name}", old, new, consequence=consequence)
    else:
        rules = _Rules(setting, before, after, *(setting.rules_in(each.value) or () for each in stricter))
        for effect, removed, added in rules.changes():
            was = Place("\n".join(removed), (*old.keys, *before[removed[0]])) if removed else ABSENT
            now = ABSENT if added is None else Place(added, (*new.keys, *after[added]))
            yield Difference(effect, Area.ALLOWED, f"an entry of {name}", was, now)
        if rules.order_matters and [e for e in before if e in after] != [e for e in after if e in before]:
            consequence = "which matters since it has exceptions"
            yield Difference(Effect.WIDENED, Area.ALLOWED, name, old, new, "was reordered", consequence)


def _effect_of_the_whole(setting: RuleList, old: Place, new: Place) -> Effect | None:
    """For a list that means "only these", what it does to be absent or empty on one side."""
    is_a_limit = setting.kind is ListKind.ALLOWS_ONLY
    is_emptied = not setting.rules_in(new.value)
    if setting.kind is ListKind.REQUIRES_ONLY and (old.is_absent or new.is_absent):
        return Effect.WIDENED if old.is_absent else Effect.NARROWED
    # Some harnesses take an empty list for no limit.
    if is_a_limit and old.is_absent:
        return Effect.CHANGED if is_emptied else Effect.NARROWED
    return Effect.WIDENED if is_a_limit and is_emptied else None


class _Rules:
    def __init__(
        self,
        setting: RuleList,
        before: Collection[str],
        after: Collection[str],
        stricter_before: Collection[str],
        stricter_after: Collection[str],
    ) -> None:
        self._setting = setting
        self._added = [rule for rule in after if rule not in before]
        self._removed = [rule for rule in before if rule not in after]
        self._before, self._after = {*before, *stricter_before}, {*after, *stricter_after}
        self.order_matters = any(map(self._is_an_exception, (*self._before, *self._after)))
        work = len(self._added + self._removed) * len(self._before | self._after)
        self._covers = operator.eq if self.order_matters or work > _MOST_COMPARISONS else setting.covers

    def changes(self) -> Iterator[tuple[Effect, list[str], str | None]]:
        """Yield each added rule with the removed ones that it replaces, and then the other removed ones."""
        covers, unpaired = self._covers, dict.fromkeys(self._removed)
        for added in self._added:
            rivals = () if covers is operator.eq else unpaired
            replaced = [each for each in rivals if covers(added, each) or covers(each, added)]
            for each in replaced:
                del unpaired[each]
            if not (len(replaced) == 1 and covers(added, replaced[0]) and covers(replaced[0], added)):
                yield self._effect(replaced, added), replaced, added
        yield from ((self._effect([each], None), [each], None) for each in unpaired)

    def _effect(self, removed: list[str], added: str | None) -> Effect:
        is_allowing = self._setting.kind in (ListKind.ALLOWS, ListKind.ALLOWS_ONLY)
        gained = [] if added is None or self._is_among(added, self._before) else [added]
        lost = [each for each in removed if not self._is_among(each, self._after)]
        widens = [is_allowing != self._is_an_exception(each) for each in gained]
        widens += [is_allowing == self._is_an_exception(each) for each in lost]
        return Effect.WIDENED if any(widens) else Effect.NARROWED if widens else Effect.CHANGED

    def _is_among(self, rule: str, rules: set[str]) -> bool:
        return rule in rules or (
            self._covers is not operator.eq and any(self._covers(e, rule) for e in rules)
        )

    def _is_an_exception(self, rule: str) -> bool:
        return bool(re.match(self._setting.exception, rule))
