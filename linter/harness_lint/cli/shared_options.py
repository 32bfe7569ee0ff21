"""The options that several commands take."""

from collections.abc import Callable
from typing import TypeVar

import click

F = TypeVar("F", bound=Callable[..., object])

user_option = click.option("--user", is_flag=True, help="Also read your own files, in the home folder too.")
config_option = click.option(
    "--config", "config_file", metavar="FILE", help="Read the config from this file."
)


def config_options(command: F) -> F:
    """Add the parameters `config_file` and `isolated` to a command."""
    isolated = click.option("--isolated", is_flag=True, help="Read no config file.")
    return config_option(isolated(command))
