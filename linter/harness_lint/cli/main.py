"""The entry point: pick the command, and turn any trouble into one sentence and an exit status."""

import os
import sys
from collections.abc import Sequence

from harness_lint.cli.command_list import COMMANDS, NEWER_COMMANDS
from harness_lint.cli.jobs import BROKEN
from harness_lint.cli.lint_options import plain_options
from harness_lint.cli.linting import run_lint
from harness_lint.cli.progress_line import PROGRESS_LINE
from harness_lint.cli.streams import print_error
from harness_lint.errors import RunError, describe_bug

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        words = _with_command(sys.argv[1:] if arguments is None else arguments)
    except RunError as error:
        print_error(str(error))
        return BROKEN
    status = _run(words)
    # A harness takes exit 2 for a refusal, and shows any other failure to its user after each edit.
    return 0 if words[0] == "agent-hook" else status


def _run(words: list[str]) -> int:
    try:
        with PROGRESS_LINE.running():
            if words[0] == "check" and (options := plain_options(words[1:])):
                return run_lint(options)
            from harness_lint.cli.parsing import run_command

            return run_command(words)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except RunError as error:
        print_error(str(error))
    except MemoryError:
        print_error("out of memory; list the largest harness files under `exclude`")
    except OSError as error:
        print_error(f"{error.filename or 'the output'}: {error.strerror}")
    except Exception as error:
        print_error(describe_bug("the run crashed", error))
    return BROKEN


def _with_command(words: Sequence[str]) -> list[str]:
    if words and words[0] == "--command":
        if not words[1:] or words[1] not in COMMANDS:
            raise RunError("--command needs the name of a command, such as `--command review`")
        _, command, *words = words
    elif words and words[0] in NEWER_COMMANDS and _is_a_lint_of_paths(words):
        print_error(
            f"linting the path `{words[0]}`; for the command, run `harness-lint --command {words[0]}`"
        )
        command = "check"
    elif words and words[0] in (*COMMANDS, "-h", "--help", "--version"):
        command, *words = words
    else:
        command = "check"
    # pre-commit puts no `--` before its file names, and one may start with a dash.
    return [
        command,
        *(f"./{w}" if w.startswith("-") and "/" in w and os.path.lexists(w) else w for w in words),
    ]


def _is_a_lint_of_paths(words: Sequence[str]) -> bool:
    """Whether the first word is a path, and `check` takes all the others."""
    if not os.path.lexists(words[0]):
        return False
    from harness_lint.cli.parsing import check_takes

    return check_takes(words)
