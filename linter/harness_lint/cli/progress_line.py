"""One line on a terminal that shows how far a long run has come."""

import contextlib
import os
import sys
import threading
from collections.abc import Iterator

from harness_lint.project.progress import Progress

_QUIET_SECONDS = 2.0
_SECONDS_BETWEEN_LINES = 0.1


class ProgressLine:
    """Draws from its own thread, so that the line appears even while one file takes all the time."""

    def __init__(self) -> None:
        self.progress = Progress()
        self._screen = threading.Lock()
        self._line = ""

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        self.progress.start("")
        if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
            yield
            return
        is_over = threading.Event()
        painter = threading.Thread(target=self._paint_until, args=[is_over], daemon=True)
        painter.start()
        try:
            yield
        finally:
            is_over.set()
            painter.join()
            self._draw("")

    @contextlib.contextmanager
    def out_of_the_way(self) -> Iterator[None]:
        """Clear the line so that other output can be written. It returns when the next step starts."""
        with self._screen:
            self.progress.start("")
            self._draw("")
            yield

    def _paint_until(self, is_over: threading.Event) -> None:
        pause, progress = _QUIET_SECONDS, self.progress
        while not is_over.wait(pause):
            with self._screen:
                count = f": {progress.done:,} of {progress.total:,}" if progress.total else ""
                self._draw(progress.step + count)
            pause = _SECONDS_BETWEEN_LINES

    def _draw(self, line: str) -> None:
        if line != self._line:
            # Spaces erase the old line on any terminal. An escape sequence fails on old Windows consoles.
            print(f"\r{line.ljust(len(self._line))}\r", end="", file=sys.stderr, flush=True)
            self._line = line


PROGRESS_LINE = ProgressLine()
