"""Tell a change of a file from another way to check out or lay out the same one."""

import codecs

from harness_lint.syntax.faults import MAX_SEARCHED_BYTES
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Lines, first_difference

_LFS_POINTER = b"version https://git-lfs.github.com/"


def are_the_same(old: Source, new: Source, *, but_for_a_bom: bool = True) -> bool:
    """Git stores LF where a checkout may have CRLF, and a pointer where it has a large file."""
    if old.head.startswith(_LFS_POINTER) and new.sha256.encode() in old.head:
        return True
    if max(old.size, new.size) > MAX_SEARCHED_BYTES or old.is_binary:
        return old.sha256 == new.sha256
    bom = codecs.BOM_UTF8 if but_for_a_bom else b""
    return (
        old.data == new.data
        or len({e.data.removeprefix(bom).replace(b"\r\n", b"\n") for e in (old, new)}) == 1
    )


def start_of_the_change(old: str, new: str) -> int | None:
    """Return where the new prose first differs, or None if only blank lines and spaces at line ends do."""
    lines = _written_lines(new)
    before, after, starts = list(_written_lines(old).values()), list(lines.values()), list(lines) or [0]
    return None if before == after else starts[min(first_difference(before, after), len(starts) - 1)]


def _written_lines(text: str) -> dict[int, str]:
    return {at.start: line for at in Lines(text) if (line := at.of(text).rstrip(" \t"))}
