"""Have click parse a command line and run its command."""

from collections.abc import Sequence
from importlib import import_module

import click

from harness_lint import __version__
from harness_lint.cli.command_list import BY_JOB, COMMANDS
from harness_lint.cli.streams import print_error


class _Commands(click.Group):
    """Imports only the command that runs, since start-up is most of a run."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command:
        module, function = COMMANDS[name].split(".")
        command: click.Command = getattr(import_module(f"harness_lint.cli.commands.{module}"), function)
        return command

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        shown = {name: each for name in COMMANDS if not (each := self.get_command(context, name)).hidden}
        width = max(map(len, shown))
        for job, names in BY_JOB.items():
            with formatter.section(job):
                formatter.write_dl(
                    [
                        (name.ljust(width), shown[name].get_short_help_str(80))
                        for name in names
                        if name in shown
                    ]
                )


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


def run_command(words: Sequence[str]) -> int:
    try:
        return int(cli.main(words, prog_name="harness-lint", standalone_mode=False))
    except click.ClickException as error:
        print_error(" ".join(error.format_message().split()))
        return error.exit_code
    except click.Abort:
        raise KeyboardInterrupt from None


def check_takes(words: Sequence[str]) -> bool:
    from harness_lint.cli.commands.check import check

    try:
        check.make_context("check", list(words), help_option_names=[])
    except click.UsageError:
        return False
    return True
