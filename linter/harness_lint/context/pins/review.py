"""A repository's pins on disk: what is wrong with them, and what `pin` has to write."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from harness_lint.context.pins.current import Pinner
from harness_lint.context.pins.drift import PinChange, drift_of
from harness_lint.context.pins.entry import NOTICE
from harness_lint.context.pins.names import FOLDER, PinName
from harness_lint.context.pins.stored import PinFault, StoredPins
from harness_lint.errors import RunError
from harness_lint.harnesses import HARNESSES
from harness_lint.project.repository import read_source
from harness_lint.syntax.text import START_OF_FILE
from harness_lint.tree.writing import NewContent


class Review(NamedTuple):
    """By the path of the file that each is reported at."""

    faults: dict[str, list[PinFault]]
    drift: dict[str, list[list[PinChange]]]
    """The changes of each source. One that is gone, or that is not linted, stands under its pin."""


def review(pinner: Pinner, shown_by: dict[str, str], is_linted: Callable[[str], bool]) -> Review:
    """`shown_by` has, for each harness that has one, a file that shows it to be in use."""
    stored, found = StoredPins(pinner), Review({}, {})
    if not stored.sources:
        return found
    for name, fault in stored.faults.items():
        found.faults.setdefault(stored.sources[name].path, []).append(fault)
    for harness in dict.fromkeys(name.harness for name in stored.missing):
        paths = " or ".join(f'"{name.path}"' for name in stored.missing if name.harness == harness)
        fault = PinFault(START_OF_FILE, f"{HARNESSES[harness].title} is in use, and there is no {paths}")
        found.faults.setdefault(shown_by.get(harness) or next(iter(stored.sources.values())).path, []).append(
            fault
        )
    for source, changes in drift_of(pinner, stored).items():
        file = pinner.tree.get(next((change.part.path for change in changes if change.part), source))
        path = file.path if file and is_linted(file.path) else changes[0].pin
        found.drift.setdefault(path, []).append(changes)
    return found


class PinPlan(NamedTuple):
    pins: list[PinName]
    writes: list[NewContent]
    removals: list[str]


def plan_pins(root: Path, pinner: Pinner, folder: str) -> PinPlan:
    """All are written together, since they point to each other. Git may ignore them, so the disk is asked."""
    paths = sorted(path.relative_to(root).as_posix() for path in (root / FOLDER).rglob("*"))
    old = {name: _read_own(root, name.path) for name in map(PinName.of, paths) if name}
    texts = pinner.texts([folder, *(name.folder for name in old)])
    old |= {name: _read_own(root, name.path) for name in texts if name not in old}
    writes = [
        NewContent(name.path, text.encode(), old[name])
        for name, text in texts.items()
        if (old[name] or b"").replace(b"\r\n", b"\n") != text.encode()
    ]
    # A file that we did not write is not ours to delete.
    removals = [
        name.path for name, data in old.items() if name not in texts and NOTICE.encode() in (data or b"")
    ]
    return PinPlan(list(texts), writes, removals)


def _read_own(root: Path, path: str) -> bytes | None:
    if Path(os.path.realpath(root / path)) != root / path:
        raise RunError(f"cannot write {path}, so every file is as it was: a link leads it elsewhere")
    return read_source(root, path).data if (root / path).is_file() else None
