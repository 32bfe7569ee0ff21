"""Compare two tables of settings key by key, by what the harness's package says about each key."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from harness_lint.review.change import Area, Effect
from harness_lint.review.difference import ABSENT, Difference, Place, identity_of, ticked
from harness_lint.review.rule_lists import compare_lists
from harness_lint.review.rule_order import compare_order
from harness_lint.spec.access import RuleList, RuleOrder, Runs, Scale, Setting, Unranked
from harness_lint.spec.schema import COMMENT_KEY
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import KeyPath, is_under, items, lookup

# A harness gets new keys all the time. In a config, one with such a name counts before we know it.
_TELLING_KEY = regex(
    r"(?i)(?:command|helper|(?<!type)(?<!java)script)$|^(?:allow|deny)|approv|bypass|dangerous|sandbox"
)


class Names(NamedTuple):
    """The way to a setting, in which a member of a list has its name in place of its index."""

    steps: tuple[str, ...] = ()
    shown: str = ""

    def child(self, step: str, shown: str) -> "Names":
        return Names(
            (*self.steps, step), f"{self.shown}.{shown}" if self.shown and shown else self.shown or shown
        )

    def are(self, pattern: str) -> bool:
        return len(self.steps) == pattern.count(".") + 1 and is_under(self.steps, pattern)

    def lead_to(self, pattern: str) -> bool:
        *above, _ = pattern.split(".")[: len(self.steps) + 1]
        return len(above) == len(self.steps) and is_under(self.steps, ".".join(above))


class SettingsComparison:
    """What is not known to be harmless widens, if it stands under a key that allows or runs something."""

    def __init__(
        self,
        settings: Sequence[Setting],
        access_keys: Sequence[str] = (),
        *,
        owner: str = "",
        compared: tuple[Collection[KeyPath], Collection[KeyPath]] = ((), ()),
    ) -> None:
        """`owner` is such as " of the agent `x`", or empty for a harness's config.

        `compared` holds each side's keys that are compared elsewhere.
        """
        self._settings, self._access_keys, self._owner = settings, access_keys, owner
        self._is_a_config = not owner
        self._patterns = [*(each.pattern for each in settings), *access_keys]
        self._compared = [set(each) for each in compared]
        self._holders = [{keys[:end] for keys in each for end in range(1, len(keys))} for each in compared]
        self.others = [Place({}), Place({})]
        """Before and after, a table of the other values that differ, at the first of them. `of` fills it."""

    def of(self, old: Place, new: Place, names: Names = Names()) -> Iterator[Difference]:  # noqa: B008
        olds, news = self._members(old, self._compared[0]), self._members(new, self._compared[1])
        for member in news | olds:
            was, now = olds.get(member, ABSENT), news.get(member, ABSENT)
            yield from self._member(names.child(*member[:2]), was, now, (old, new))

    def _member(
        self, names: Names, old: Place, new: Place, parents: tuple[Place, Place]
    ) -> Iterator[Difference]:
        is_partly_compared = old.keys in self._holders[0] or new.keys in self._holders[1]
        setting = None if is_partly_compared else self._setting_at(names, old, new)
        name = ticked(names.shown) + self._owner
        if isinstance(setting, RuleOrder):
            yield from compare_order(setting, name, old, new)
        elif not setting and self._has_members(names, old, new, is_partly_compared):
            yield from self.of(old, new, names)
        elif identity_of(old.value) == identity_of(new.value):
            return
        elif isinstance(setting, RuleList):
            stricter = (parents[0].child(setting.stricter), parents[1].child(setting.stricter))
            yield from compare_lists(setting, name, old, new, stricter)
        elif verdict := _verdict(setting, old, new) if setting else self._unknown(names, old, new):
            yield Difference(*verdict, f"the setting {name}", old, new)
        else:
            self._note_other(names, old, new)

    def _setting_at(self, names: Names, old: Place, new: Place) -> Setting | None:
        values = [each.value for each in (old, new) if not each.is_absent]
        matching = (each for each in self._settings if names.are(each.pattern))
        return next(
            (
                each
                for each in matching
                if not isinstance(each, Runs) or any(each.only_if(names.steps[-1], value) for value in values)
            ),
            None,
        )

    def _has_members(self, names: Names, old: Place, new: Place, is_partly_compared: bool) -> bool:
        if is_partly_compared or any(map(names.lead_to, self._patterns)):
            return all(isinstance(each.value, dict | list | None) for each in (old, new))
        return all(isinstance(each.value, dict | None) for each in (old, new))

    def _unknown(self, names: Names, old: Place, new: Place) -> tuple[Effect, Area] | None:
        key, is_text = names.steps[-1], all(isinstance(each.value, str | None) for each in (old, new))
        if is_text and COMMENT_KEY.fullmatch(key):
            return None
        is_access = any(is_under(names.steps, each) for each in self._access_keys)
        is_misshapen = any(names.lead_to(each) and key in each.split(".") for each in self._patterns)
        is_telling = self._is_a_config and _TELLING_KEY.search(key)
        return (Effect.WIDENED, Area.ALLOWED) if is_access or is_misshapen or is_telling else None

    def _note_other(self, names: Names, old: Place, new: Place) -> None:
        for side, place in enumerate((old, new)):
            values, keys, _ = self.others[side]
            if not place.is_absent:
                # The members of a list that have no names are shown under one.
                name = f"{names.shown} ({len(values)})" if names.shown in values else names.shown
                values[name] = place.value
                self.others[side] = Place(values, keys or place.keys)

    @staticmethod
    def _members(place: Place, compared: set[KeyPath]) -> dict[tuple[str, str, int], Place]:
        """Return the members by their step, the way to show it, and how many before them have that step."""
        members, seen = {}, Counter[str]()
        for key, value in items(place.value):
            if (keys := (*place.keys, key)) not in compared:
                name = key if isinstance(key, str) else lookup(value, ["name"]) or lookup(value, ["id"])
                step, shown = (name, name) if isinstance(name, str) else (identity_of(value), "")
                members[step, shown, seen[step]] = Place(value, keys)
                seen[step] += 1
        return members


def _verdict(setting: Runs | Scale | Unranked, old: Place, new: Place) -> tuple[Effect, Area] | None:
    if isinstance(setting, Runs):
        return Effect.NARROWED if new.is_absent else Effect.WIDENED, Area.RUNS
    if isinstance(setting, Unranked):
        return None if setting.is_harmless else (Effect.WIDENED, Area.ALLOWED)
    before, after = setting.rank_of(old.value), setting.rank_of(new.value)
    if before is None or after is None or after > before:
        effect = Effect.WIDENED
    else:
        effect = Effect.CHANGED if after == before else Effect.NARROWED
    return effect, Area.RUNS if setting.runs else Area.ALLOWED
