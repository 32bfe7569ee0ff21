"""Read the JSON that a command is given."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import click

from harness_lint.manifests.errors import InvalidInputError
from harness_lint.syntax.values import Table, Value


@contextmanager
def read_json(file: str) -> Iterator[Value]:
    """Read JSON from a file, or from standard input for `-`.

    An error in the data, even one raised in the `with` block, names the file.
    """
    name = "standard input" if file == "-" else file
    try:
        yield _parsed(file)
    except InvalidInputError as error:
        raise click.ClickException(f"{name}: {error}") from None


def _parsed(file: str) -> Value:
    try:
        with click.open_file(file, "rb") as stream:
            # Given bytes, the standard library handles a BOM, and the UTF-16 that PowerShell's `>` writes.
            return json.loads(stream.read(), object_pairs_hook=_table)
    except InvalidInputError:
        raise
    except OSError as error:
        raise InvalidInputError(f"cannot be read: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise InvalidInputError(f"line {error.lineno}, column {error.colno} is not valid JSON") from None
    except (ValueError, RecursionError):
        raise InvalidInputError("is not valid JSON") from None


def _table(pairs: list[tuple[str, Value]]) -> Table:
    if twice := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise InvalidInputError(f"`{twice[0]}` appears twice in one object")
    return dict(pairs)
