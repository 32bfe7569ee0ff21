"""Spread work over forked child processes, which inherit all that this one has read so far."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, NoReturn, TypeVar

from harness_lint.project.progress import Progress

T = TypeVar("T")
R = TypeVar("R")

_MOST_PROCESSES = 4
_FEWEST_ITEMS_PER_PROCESS = 60
"""For fewer, a process costs more than it saves."""
_BATCHES = 64


def usable_cores() -> int:
    """One, except on Linux: Windows cannot fork, and on macOS that is not safe."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1


def map_on_cores(work: Callable[[T], R], items: Sequence[T], cores: int, progress: Progress) -> list[R]:
    """Return `work(item)` for each item, in order. Any side effect of `work` may be lost.

    A batch that fails, or whose process dies, is done again here. So an error is raised as on one core.
    """
    size = len(items) // _BATCHES + 1
    batches = [items[start : start + size] for start in range(0, len(items), size)]

    def work_on(number: int) -> list[R]:
        progress.done = number * size
        return list(map(work, batches[number]))

    processes = min(cores, _MOST_PROCESSES, len(items) // _FEWEST_ITEMS_PER_PROCESS)
    done = _shared_out(work_on, len(batches), processes) if processes > 1 else {}
    return [each for number in range(len(batches)) for each in done.get(number) or work_on(number)]


def _shared_out(work_on: Callable[[int], R], count: int, processes: int) -> dict[int, R]:
    """Return the batches that succeeded, by number. Each process reads its next number from one pipe."""
    import pickle

    taking, giving = os.pipe()
    os.write(giving, bytes(range(count)))
    os.close(giving)

    def take_turns() -> dict[int, R]:
        results = {}
        with suppress(Exception):
            while number := os.read(taking, 1):
                results[number[0]] = work_on(number[0])
        return results

    with ExitStack() as stack:
        stack.callback(os.close, taking)
        answers = []
        with suppress(OSError):  # such as a limit on the number of processes
            for _ in range(processes - 1):
                answers.append(stack.enter_context(_in_a_child(lambda: pickle.dumps(take_turns()))))
        results = take_turns()
        for answer in answers:
            with suppress(EOFError, pickle.UnpicklingError):
                results |= pickle.load(answer)
    return results


@contextmanager
def _in_a_child(work: Callable[[], bytes]) -> Iterator[IO[bytes]]:
    """Yield a pipe with the result. `multiprocessing` would do, but takes too long to import."""
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as answer:
        with os.fdopen(writing, "wb") as to_parent:
            child = os.fork() or _answer_and_exit(work, answer, to_parent)
        try:
            yield answer
        finally:
            with suppress(OSError):  # where SIGCHLD is ignored, it is gone already
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def _answer_and_exit(work: Callable[[], bytes], other_end: IO[bytes], to_parent: IO[bytes]) -> NoReturn:
    """Whatever happens, even Ctrl-C, the child must not go on to run the rest of the command."""
    try:
        other_end.close()
        to_parent.write(work())
        to_parent.flush()
    finally:
        os._exit(0)
