"""Set up the process for `harness-lint` and `python -m harness_lint`, run the command, and exit."""

import atexit
import contextlib
import gc
import io
import os
import sys

_OBJECTS_BETWEEN_COLLECTIONS = 2_000_000


def run() -> None:
    if os.name == "posix" and sys.getfilesystemencoding() != "utf-8":
        _start_again_in_utf8()
    # Without this, Windows would run a git.exe that lies in the repository.
    os.environ["NoDefaultCurrentDirectoryInExePath"] = "1"  # noqa: SIM112
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed, as by `>&-`
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "utf-8"))
    # Nearly every object lives until the run ends, so garbage collection would only cost time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        status = 0 if _is_a_hook_with_nothing_to_do() else _main()
    except KeyboardInterrupt:  # Ctrl-C during start-up; the command handles a later one
        status = 130
    # Freeing each object before the exit would take a twentieth of a large run.
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError):  # the language server closes its output
            stream.flush()
    os._exit(status)


def _main() -> int:
    from harness_lint.cli.main import main

    return main()


def _is_a_hook_with_nothing_to_do() -> bool:
    """An agent waits for its hook after every edit, and most edits are to ordinary source files."""
    if sys.argv[1:3] != ["agent-hook", "--harness"] or len(sys.argv) != 4 or sys.stdin.isatty():
        return False
    from harness_lint.triage.edits import edited_files, event_in

    data = sys.stdin.buffer.read()
    sys.stdin = io.TextIOWrapper(io.BytesIO(data), "utf-8")
    with contextlib.suppress(OSError):  # such as a working folder that is gone, which the command reports
        return not edited_files(event_in(data))
    return False


def _start_again_in_utf8() -> None:
    """Restart Python in UTF-8 mode.

    Git and the harnesses read file names as UTF-8 in any locale, and Python can only be told so when it
    starts.
    """
    os.environ.setdefault("PYTHONIOENCODING", sys.getfilesystemencoding())  # the terminal is still as it was
    os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


if __name__ == "__main__":
    # With -m, Python looks for modules in the working folder first, and that is the repository to be linted.
    if sys.path[0] == os.getcwd():  # noqa: PTH109 pathlib would be looked for there
        del sys.path[0]
    run()
