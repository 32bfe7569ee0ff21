"""Write to standard output and standard error, whatever their encoding."""

import errno
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from harness_lint.cli.progress_line import PROGRESS_LINE
from harness_lint.reports.terminal import printable
from harness_lint.secrets.masking import mask_found

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows raises the second


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def write_data(text: str) -> None:
    """Write output for programs: UTF-8 with LF, on any system."""
    _write(text.encode(errors="backslashreplace"), sys.stdout)


def write_text(text: str) -> None:
    """Write output for people. A character that the terminal cannot show becomes an escape."""
    encoding = sys.stdout.encoding or "utf-8"
    _write(text.encode(encoding, "backslashreplace").decode(encoding), sys.stdout)


def write_stderr(lines: Iterable[str]) -> None:
    """Write messages for people to standard error, which keeps them out of the report."""
    _write("".join(line + "\n" for line in lines), sys.stderr)


def print_error(sentence: str) -> None:
    write_stderr([f"harness-lint: {printable(mask_found(sentence))}"])


def _write(output: str | bytes, stream: TextIO) -> None:
    """Write and flush.

    If the reader has closed the pipe, as `head` does, the run goes on and keeps its exit status.
    """
    try:
        with PROGRESS_LINE.out_of_the_way():
            if isinstance(output, str):
                stream.write(output)
            else:
                stream.buffer.write(output)
            stream.flush()
    except OSError as error:
        # Otherwise Python would flush again when it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if error.errno not in _CLOSED_PIPE and stream is not sys.stderr:
            raise
