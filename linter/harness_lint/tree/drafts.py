"""The temporary files that are written beside their targets, and what keeps them from being left behind."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from harness_lint.syntax.regex import regex

_DRAFT = regex(r"\.harness-lint-[0-9a-f]{12}\.tmp")
_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


def new_draft_beside(target: Path) -> Path:
    return target.with_name(f".harness-lint-{os.urandom(6).hex()}.tmp")


def remove_abandoned_drafts(root: Path, paths: Iterable[str]) -> bool:
    """Remove the drafts among these paths, which a killed run left. Return whether there were any."""
    drafts = [path for path in paths if path.endswith(".tmp") and _DRAFT.fullmatch(path.rpartition("/")[2])]
    if drafts:
        with only_writer(root):
            remove_drafts_in({(root / path).parent for path in drafts})
    return bool(drafts)


def remove_drafts_in(folders: Iterable[Path]) -> None:
    """Only the `only_writer` may call this, since another run's drafts would otherwise still be in use."""
    for draft in (each for folder in folders for each in folder.glob("*.tmp") if _DRAFT.fullmatch(each.name)):
        with contextlib.suppress(OSError):
            draft.unlink()


@contextlib.contextmanager
def only_writer(root: Path) -> Iterator[None]:
    """Wait until no other run writes under this root, if the system can lock a folder."""
    with contextlib.ExitStack() as unlock:
        if sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):
                descriptor = os.open(root, os.O_RDONLY)
                unlock.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


@contextlib.contextmanager
def postponed_signals() -> Iterator[list[int]]:
    """Hold back each signal that would end the process until the block is left. Yield those that came."""
    received: list[int] = []
    is_allowed = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in _ENDING_SIGNALS if is_allowed and hasattr(signal, name)]
    handlers = {
        number: signal.signal(number, lambda number, _: received.append(number))
        for number in numbers
        if signal.getsignal(number) is not signal.SIG_IGN
    }
    try:
        yield received
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in received:
            signal.raise_signal(number)
