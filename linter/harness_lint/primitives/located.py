"""Primitives with their values and their keys: what the rules read, since manifests hold no values."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from harness_lint.syntax.shell import program_of, split_commands
from harness_lint.syntax.values import KeyPath


class Use(Enum):
    """What a harness does with a value."""

    SCRIPT = auto()
    """Runs it in a shell."""
    COMMAND_PATTERN = auto()
    """Compares it with the shell lines that the agent wants to run."""
    ARGV = auto()
    """Runs this list of words with no shell."""
    PATH = auto()
    """Opens it, or enters it."""
    VALUE = auto()
    """Passes it on."""
    TEXT = auto()
    """Shows it, or gives it to the model."""
    RESTRICTION = auto()
    """Forbids what it names."""


class Setting(NamedTuple):
    keys: KeyPath
    text: str
    """The string at these keys, or a part of it."""
    use: Use


class Command(NamedTuple):
    """One program with its arguments."""

    words: list[Setting]
    """The program's use is PATH, where it is known which word that is."""
    environment: tuple[Setting, ...] = ()
    is_hook: bool = False


class HookEvent(NamedTuple):
    keys: KeyPath
    name: str


Reading: TypeAlias = Use | Callable[[object], Iterable[tuple[str, Use]]]
"""The use of a value, or a function that takes the value apart and gives the use of each part."""


def shell_commands(keys: KeyPath, line: str, *, is_hook: bool) -> list[Command]:
    commands = []
    for words in split_commands(line):
        program = program_of(words)
        settings = [Setting(keys, word.text, Use.PATH if word is program else Use.VALUE) for word in words]
        commands.append(Command(settings, is_hook=is_hook))
    return commands


def argv_words(words: Iterable[tuple[KeyPath, str]]) -> list[Setting]:
    return [Setting(keys, text, Use.VALUE if index else Use.PATH) for index, (keys, text) in enumerate(words)]
