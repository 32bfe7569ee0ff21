"""Write to standard output and standard error, whatever their encoding."""

import os
import sys
from collections.abc import Iterable

import click

from harness_lint.reports.terminal import printable
from harness_lint.secrets.masking import mask_found


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def write_data(text: str) -> None:
    """For programs: UTF-8 with bare line feeds, on any system."""
    click.echo(text.encode(), nl=False)


def write_text(text: str) -> None:
    """For people: a character that the terminal cannot show becomes an escape."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding), nl=False)


def write_aside(lines: Iterable[str]) -> None:
    """For people, while standard output holds a report."""
    for line in lines:
        click.echo(line, err=True)


def complain(sentence: str) -> None:
    click.echo(f"harness-lint: {printable(mask_found(sentence))}", err=True)
