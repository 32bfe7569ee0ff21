"""What `harness-lint pin` has to write and to remove."""

from typing import NamedTuple

from harness_lint.context.pins.current import Pinner
from harness_lint.context.pins.entry import NOTICE
from harness_lint.context.pins.names import PinName
from harness_lint.errors import RunError
from harness_lint.project.own_files import PINS_FOLDER
from harness_lint.tree.disk import DiskTree
from harness_lint.tree.writing import NewContent


class PinPlan(NamedTuple):
    pins: list[PinName]
    writes: list[NewContent]
    removals: list[NewContent]


def plan_pins(disk: DiskTree, pinner: Pinner, folder: str) -> PinPlan:
    """Plan all the pins together, since they point to each other.

    The old ones are read from the disk, since git may ignore them.
    """
    paths = disk.under_even_if_ignored(PINS_FOLDER)
    old = {name: _read_own(disk, name.path) for name in map(PinName.of, paths) if name}
    texts = pinner.texts([folder, *(name.folder for name in old)])
    old |= {name: _read_own(disk, name.path) for name in texts if name not in old}
    writes = [
        NewContent(name.path, text.encode(), old[name])
        for name, text in texts.items()
        if (old[name] or b"").replace(b"\r\n", b"\n") != text.encode()
    ]
    # Only delete a file that carries our notice.
    removals = [
        NewContent(name.path, None, data)
        for name, data in old.items()
        if name not in texts and NOTICE.encode() in (data or b"")
    ]
    return PinPlan(list(texts), writes, removals)


def _read_own(disk: DiskTree, path: str) -> bytes | None:
    if disk.real_path(path) != path:
        raise RunError(f"cannot write {path}, so no file was changed: it is a link, or is inside one")
    source = disk.get_even_if_ignored(path)
    return source.data if source else None
