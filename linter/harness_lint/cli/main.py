"""The entry point: pick the command, and turn any trouble into one sentence and an exit status."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from harness_lint import __version__
from harness_lint.cli.jobs import BROKEN
from harness_lint.cli.progress_line import PROGRESS_LINE
from harness_lint.cli.streams import print_error
from harness_lint.errors import RunError, describe_bug

_INTERRUPTED = 130
_COMMANDS = {
    "check": "check.check",
    "init": "init.init",
    "baseline": "baseline.baseline",
    "rules": "explain.rules",
    "explain": "explain.explain",
    "context": "context.context",
    "pin": "pin.pin",
    "review": "review.review",
    "matrix": "matrix.matrix",
    "convert": "convert.convert",
    "sync": "sync.sync",
    "import": "exchange.import_",
    "export": "exchange.export",
    "permissions": "exchange.permissions",
    "lsp": "lsp.lsp",
    "agent-hook": "agent_hook.agent_hook",
    "github-action": "github_action.github_action",
}
_NEWER_COMMANDS = ("review", "agent-hook", "lsp", "sync")
"""An earlier release took these words for paths."""


class _Commands(click.Group):
    """Imports only the command that runs, since start-up is most of a run."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command:
        module, function = _COMMANDS[name].split(".")
        command: click.Command = getattr(import_module(f"harness_lint.cli.{module}"), function)
        return command


@click.group(
    cls=_Commands,
    subcommand_metavar="[COMMAND] [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="harness-lint", message="%(prog)s %(version)s")
def cli() -> None:
    """Lint the files that steer AI coding agents ("harnesses"), such as Claude Code.

    With no command, `harness-lint [PATHS]` runs `check`: see `harness-lint check --help` for its options.
    Where a path has the name of a command, `harness-lint --command NAME` is sure to run the command.
    """


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        words = _with_command(sys.argv[1:] if arguments is None else arguments)
    except click.UsageError as error:
        print_error(error.format_message())
        return error.exit_code
    status = _run(words)
    # A harness takes exit 2 for a refusal, and shows any other failure to its user after each edit.
    return 0 if words[0] == "agent-hook" else status


def _run(words: list[str]) -> int:
    try:
        with PROGRESS_LINE.running():
            return int(cli.main(words, prog_name="harness-lint", standalone_mode=False))
    except click.ClickException as error:
        print_error(" ".join(error.format_message().split()))
        return error.exit_code
    except click.Abort:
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
        if not words[1:] or words[1] not in _COMMANDS:
            raise click.UsageError("--command needs the name of a command, such as `--command review`")
        _, command, *words = words
    elif words and words[0] in _NEWER_COMMANDS and _is_a_lint_of_paths(words):
        print_error(
            f"linting the path `{words[0]}`; for the command, run `harness-lint --command {words[0]}`"
        )
        command = "check"
    elif words and words[0] in (*_COMMANDS, "-h", "--help", "--version"):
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
    from harness_lint.cli.check import check

    try:
        check.make_context("check", list(words), help_option_names=[])
    except click.UsageError:
        return False
    return True
