"""Compare what each harness loads with its pins, and find the files that were edited."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from harness_lint.context.part import ContextPart
from harness_lint.context.pins.current import CurrentPin, Pinner, parent_among
from harness_lint.context.pins.entry import PinEntry
from harness_lint.context.pins.former_masks import differ_only_in_masks
from harness_lint.context.pins.names import PinName
from harness_lint.context.pins.stored import StoredPins
from harness_lint.context.wording import CUT_OFF
from harness_lint.secrets.quoting import safe_name
from harness_lint.syntax.regex import regex

_PATH_IN_A_NOTE = regex("`([^`]+)`")


class PinChange(NamedTuple):
    """A change to one entry of a pin.

    If `old` equals `new`, only the entry's place in the load order changed.
    """

    harness: str
    pin: str
    old: PinEntry | None
    new: PinEntry | None
    part: ContextPart | None
    """The entry as it is now, even if it is no longer loaded."""

    @property
    def entry(self) -> PinEntry:
        entry = self.new or self.old
        assert entry
        return entry

    @property
    def causes(self) -> set[str]:
        """The other files that may have caused this change without an edit to the entry's own file."""
        old, new = (each.text if each else "" for each in (self.old, self.new))
        notes = [note for each in (self.old, self.new) if each for note in each.notes]
        is_cut_elsewhere = (
            any(note.startswith(CUT_OFF) for note in notes) and old[: len(new)] == new[: len(old)]
        )
        if self.old and self.new and old != new and not is_cut_elsewhere:
            return set()
        return set(_PATH_IN_A_NOTE.findall("\n".join([*notes, self.part.loss if self.part else ""])))


def drift_of(pinner: Pinner, stored: StoredPins) -> dict[str, list[PinChange]]:
    """Return the changes by the path of their source file, masked as it is in a pin."""
    by_source: dict[str, list[PinChange]] = {}
    for name in pinner.names(name.folder for name in stored.entries):
        pin = name if name in stored.sources else parent_among(stored.sources, name)
        if pin and pin in stored.entries:
            pinned, current = stored.entries[pin], pinner.current(name)
            if pinner.in_first_format:
                pinned = _with_todays_masks(pinned, current)
            for change in _changes(pin, pinned, current):
                by_source.setdefault(change.entry.source, []).append(change)
    causes = {source: _causes(source, by_source) for source in by_source}
    return {source: changes for source, changes in by_source.items() if not _is_explained(source, causes)}


def _with_todays_masks(pinned: list[PinEntry], current: CurrentPin) -> list[PinEntry]:
    texts = {each.label: each.text for each in current.entries}
    pairs = ((each, texts.get(each.label, "")) for each in pinned)
    return [replace(old, text=text) if differ_only_in_masks(old.text, text) else old for old, text in pairs]


def _changes(pin: PinName, pinned: list[PinEntry], current: CurrentPin) -> Iterator[PinChange]:
    def change(old: PinEntry | None, new: PinEntry | None, part: ContextPart | None) -> PinChange:
        return PinChange(pin.harness, pin.path, old, new, part)

    olds, lost = {each.label: each for each in pinned}, {safe_name(part.path): part for part in current.lost}
    labels = {each.label for each in current.entries}
    changes = [
        change(olds.get(new.label), new, part)
        for new, part in current.entries.items()
        if olds.get(new.label) != new
    ]
    changes += [change(old, None, lost.get(old.source)) for old in pinned if old.label not in labels]
    moved = [
        change(new, new, part)
        for old, (new, part) in zip(pinned, current.entries.items(), strict=False)
        if old != new
    ]
    yield from changes or moved[:1]


def _causes(source: str, by_source: dict[str, list[PinChange]]) -> set[str]:
    """Return the changed files that explain this file's changes.

    The set is empty unless every change is explained.
    """
    each = [
        {path for path in change.causes if path != source and path in by_source}
        for change in by_source[source]
    ]
    return set().union(*each) if all(each) else set()


def _is_explained(source: str, causes: dict[str, set[str]]) -> bool:
    """Whether the file's causes lead back to a file that was edited.

    Files that only explain each other do not.
    """
    seen, waiting = {source}, list(causes[source])
    while waiting:
        if not causes[path := waiting.pop()]:
            return True
        waiting += causes[path] - seen
        seen |= causes[path]
    return False
