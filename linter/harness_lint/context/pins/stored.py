"""Read the pins that a repository has, and tell which are wrong in themselves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from harness_lint.context.pins.context_format import read_context
from harness_lint.context.pins.current import Pinner, parent_among, pointer_to
from harness_lint.context.pins.entry import Entry, Pointer, UnreadablePinError
from harness_lint.context.pins.names import CONTEXT, FOLDER, PinName
from harness_lint.context.pins.tools_format import read_tools
from harness_lint.harnesses import HARNESSES
from harness_lint.secrets.detector import find_secrets
from harness_lint.secrets.quoting import plain
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import START_OF_FILE, Span


class Flaw(NamedTuple):
    at: Span
    cause: str
    is_a_leak: bool = False


class Stored:
    def __init__(self, pinner: Pinner) -> None:
        self._pinner = pinner
        names = filter(None, map(PinName.of, pinner.files.under(FOLDER)))
        self.sources = {name: source for name in names if (source := pinner.files.get(name.path))}
        self.missing = [name for name in pinner.names([]) if name not in self.sources]
        self.flaws: dict[PinName, Flaw] = {}
        """The first of each pin."""
        self.entries: dict[PinName, list[Entry]] = {}
        """Those of each pin that can be relied on, with the text of each pointer."""

        read = dict(self._read())
        texts = {pointer_to(name, entry): entry.text for name in read for entry in read[name] if entry.text}
        holders: dict[str, PinName] = {}
        for name in pinner.names(name.folder for name in read):
            if name in read and (entries := self._resolved(name, read[name], texts)) is not None:
                if flaw := self._repeat(name, entries) or _copy(name, read[name], holders):
                    self.flaws[name] = flaw
                else:
                    self.entries[name] = entries

    def _read(self) -> Iterator[tuple[PinName, list[Entry]]]:
        for name, source in self.sources.items():
            flaw = _leak(source) or self._orphan(name)
            try:
                entries = list((read_context if name.suffix == CONTEXT else read_tools)(source))
            except UnreadablePinError as error:
                flaw = flaw or Flaw(error.at, f"this pin cannot be read: {error.cause}")
            if flaw:
                self.flaws[name] = flaw
            else:
                yield name, entries

    def _orphan(self, name: PinName) -> Flaw | None:
        if name.harness not in self._pinner.in_use:
            title = HARNESSES[name.harness].title if name.harness in HARNESSES else f'"{name.harness}"'
            return Flaw(START_OF_FILE, f"this pin is for {title}, which is no harness in use")
        if not self._pinner.has_folder(name.folder):
            return Flaw(
                START_OF_FILE, f'this pin is for "{name.folder}", which is no folder of the repository'
            )
        return None

    def _resolved(self, name: PinName, entries: list[Entry], texts: dict[Pointer, str]) -> list[Entry] | None:
        """None if a pointer leads nowhere. That is this pin's flaw only if the other one has none."""
        broken = [
            (each.at, each.same_as.pin) for each in entries if each.same_as and each.same_as not in texts
        ]
        if not broken:
            return [
                replace(each, text=texts[each.same_as], same_as=None) if each.same_as else each
                for each in entries
            ]
        blamed = {plain(each.path.removeprefix(FOLDER)) for each in (*self.flaws, *self.missing)}
        if own := [at for at, pin in broken if pin not in blamed]:
            self.flaws[name] = Flaw(own[0], "this points to a text that no pin holds")
        return None

    def _repeat(self, name: PinName, entries: list[Entry]) -> Flaw | None:
        parent = parent_among(self.sources, name)
        is_the_same = parent is not None and self.entries.get(parent) == entries
        return (
            Flaw(START_OF_FILE, "this pin says the same as that of the folder above") if is_the_same else None
        )


def _leak(source: Source) -> Flaw | None:
    leaks = (
        Flaw(each.span, f"this pin holds an unmasked {each.kind}", True) for each in find_secrets(source.text)
    )
    return next(leaks, None)


def _copy(name: PinName, entries: list[Entry], holders: dict[str, PinName]) -> Flaw | None:
    for entry in entries:
        if entry.text and (holder := holders.setdefault(entry.text, name)) != name:
            return Flaw(entry.at, f'"{holder.path}" holds this text too, and one should point to the other')
    return None
