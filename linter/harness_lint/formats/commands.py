"""Primitives with their values and their keys: what the rules read, since manifests hold no values."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from harness_lint.syntax.regex import regex
from harness_lint.syntax.shell import after_cd, read_shell
from harness_lint.syntax.values import KeyPath, Table, strings

_ELSEWHERE = regex(r"(?:\A|[/\\])(?:docker|docker-compose|podman|nerdctl|ddev|kubectl|adb|ssh)(?:\.exe)?\Z")
POSIX_SHELL = "(?:ba|z|da|k)?sh"
_SHELL_WITH_A_LINE = regex(rf"(?:\A|/){POSIX_SHELL} -[a-z]*c\Z")
_MAX_NESTED_SHELLS = 3
SHELL_REFERENCE = "$NAME"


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


class UsedString(NamedTuple):
    keys: KeyPath
    text: str
    """The string at these keys, or a part of it."""
    use: Use

    @property
    def runs_elsewhere(self) -> bool:
        """Whether this word is a program whose arguments are run in a container or on another host."""
        return bool(_ELSEWHERE.search(self.text))


class Command(NamedTuple):
    """One program with its arguments."""

    words: list[UsedString]
    """The program's use is PATH, where it is known which word that is."""
    environment: tuple[UsedString, ...] = ()
    is_hook: bool = False
    is_a_pattern: bool = False
    """Whether it is only compared with what the agent wants to run."""
    folder: str = ""
    """The folder in which the command starts, if a key such as `cwd` sets one."""
    cd: str = ""
    """The folder that earlier `cd` commands of its shell line have moved to, as they spell it."""
    after: str = ""
    """The separator before the command in its shell line, such as "|"."""

    @property
    def from_the_program(self) -> list[UsedString]:
        start = next((index for index, word in enumerate(self.words) if word.use is Use.PATH), None)
        return [] if start is None else self.words[start:]


class Primitive(NamedTuple):
    """A server, a hook, a skill or the like, whether or not it is whole enough for a manifest."""

    keys: KeyPath
    """Empty for one that is the whole file."""
    name: str = ""
    """That of an entry in a table."""
    headings: tuple[KeyPath, ...] = ()
    """What stands above it and is part of its meaning: a hook's event and matcher."""


class HookEvent(NamedTuple):
    keys: KeyPath
    name: str


UseOfValue: TypeAlias = Use | Callable[[object], Iterable[tuple[str, Use]]]
"""The use of a value, or a function that takes the value apart and gives the use of each part."""


def shell_commands(keys: KeyPath, line: str, *, is_hook: bool, depth: int = 0) -> list[Command]:
    """The commands of a shell line. A line that is handed to `sh -c` is taken apart too."""
    commands = []
    for words, program, after, folder, _ in read_shell(line).commands:
        settings = [UsedString(keys, word.text, Use.PATH if word is program else Use.VALUE) for word in words]
        commands += _unwrapped(Command(settings, is_hook=is_hook, after=after, cd=folder), depth)
    return commands


def argv_of(entry: Table, keys: KeyPath, program_key: str = "command") -> list[tuple[KeyPath, str]]:
    """The program and its `args`, in the hook or the server at these keys."""
    return [word for key in (program_key, "args") for word in strings(entry.get(key), (*keys, key))]


def argv_commands(
    words: Iterable[tuple[KeyPath, str]], environment: tuple[UsedString, ...] = (), *, is_hook: bool = False
) -> list[Command]:
    """The commands of a program and its arguments."""
    settings = [
        UsedString(keys, text, Use.VALUE if index else Use.PATH) for index, (keys, text) in enumerate(words)
    ]
    return _unwrapped(Command(settings, environment, is_hook), depth=0)


def _unwrapped(command: Command, depth: int) -> list[Command]:
    words = command.words
    for index, (shell, flag, line) in enumerate(zip(words, words[1:], words[2:], strict=False), start=2):
        if shell.runs_elsewhere or depth == _MAX_NESTED_SHELLS:
            break
        if _SHELL_WITH_A_LINE.search(f"{shell.text} {flag.text}"):
            inner = shell_commands(line.keys, line.text, is_hook=command.is_hook, depth=depth + 1)
            if command.cd:
                inner = [each._replace(cd=after_cd(command.cd, each.cd)) for each in inner]
            return [command._replace(words=words[:index] + words[index + 1 :]), *inner]
    return [command]
