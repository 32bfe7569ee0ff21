"""Pair each copy that is there with the one that should be, and say how the two differ."""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from harness_lint.sync.broken_sources import BrokenSources
from harness_lint.sync.copies import Copy
from harness_lint.sync.present import Present, lines_in_common
from harness_lint.sync.wanted import Account, Wanted
from harness_lint.tree.tree import Tree


class State(Enum):
    IN_STEP = auto()
    MISSING = auto()
    BEHIND = auto()
    LEFT_OVER = auto()
    EDITED = auto()
    """Somebody changed the copy, so it stays."""
    BESIDE_AN_EDIT = auto()
    """It is left over, and stays because another file of its skill was edited."""
    BLOCKED = auto()
    """Its source has a mistake or cannot be converted for now, so it stays."""


class Pair(NamedTuple):
    present: Present | None
    wanted: Wanted | None
    state: State
    reason: str = ""
    """What blocks it."""

    @property
    def copy(self) -> Copy:
        """The copy as the record will have it."""
        either = self.present if self.is_held or not self.wanted else self.wanted
        assert either
        return either.copy

    @property
    def is_held(self) -> bool:
        return self.state in (State.EDITED, State.BESIDE_AN_EDIT, State.BLOCKED)

    @property
    def changes(self) -> bool:
        return self.state in (State.MISSING, State.BEHIND, State.LEFT_OVER)


def compare(
    present: Sequence[Present],
    wanted: Sequence[Wanted],
    accounts: Sequence[Account],
    tree: Tree,
    *,
    force: bool,
) -> list[Pair]:
    """Return the pairs in the source's order, and then what is left over. With `force`, none is edited."""
    broken = BrokenSources(accounts, tree)
    pairs = [_judged(old, new, broken, tree, force) for old, new in _paired(present, wanted)]
    edited = {pair.copy.skill for pair in pairs if pair.state is State.EDITED}
    return [
        pair._replace(state=State.BESIDE_AN_EDIT)
        if pair.state is State.LEFT_OVER and pair.copy.skill in edited
        else pair
        for pair in pairs
    ]


def _paired(
    present: Sequence[Present], wanted: Sequence[Wanted]
) -> Iterator[tuple[Present | None, Wanted | None]]:
    by_place = {each.copy.place: each for each in present}
    found = {each.copy.place: by_place.pop(each.copy.place, None) for each in wanted}
    spare: dict[object, list[Present]] = {}
    for each in by_place.values():
        spare.setdefault((each.copy.path, each.copy.keys), []).append(each)
    for new in wanted:
        old, rivals = found[new.copy.place], spare.get((new.copy.path, new.copy.keys))
        if not old and rivals:  # a changed member of a list takes the place of the one that is most like it
            old = max(rivals, key=lambda each: _likeness(each, new.copy.hashes))
            rivals.remove(old)
        yield old, new
    yield from ((each, None) for rivals in spare.values() for each in rivals)


def _likeness(old: Present, hashes: Collection[str]) -> tuple[bool, int]:
    return old.hashes == hashes, lines_in_common(old.copy.hashes, hashes)


def _judged(old: Present | None, new: Wanted | None, broken: BrokenSources, tree: Tree, force: bool) -> Pair:
    if not old:
        return Pair(old, new, State.MISSING)
    if new and old.hashes == new.copy.hashes:
        modes = {tree.is_executable_here(path) for path in (old.copy.path, new.mode_of) if path}
        return Pair(old, new, State.IN_STEP if len(modes) == 1 else State.BEHIND)
    # A copy that is made from several sources would lose the broken one's part.
    for source in (each for each in old.copy.sources if not (new and each in new.copy.sources)):
        if reason := broken.why_unusable(source, old.copy):
            return Pair(old, new, State.BLOCKED, f"{source}: {reason}")
    if old.is_edited and not force:
        return Pair(old, new, State.EDITED)
    return Pair(old, new, State.BEHIND if new else State.LEFT_OVER)
