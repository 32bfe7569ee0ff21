"""The primitives, commands and strings in a file, each with its keys and what the harness does with it."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from harness_lint.syntax.regex import regex
from harness_lint.syntax.shell import after_cd, read_shell
from harness_lint.syntax.text import START_OF_FILE, Span
from harness_lint.syntax.values import KeyPath, Table, strings

_ELSEWHERE = regex(r"(?:\A|[/\\])(?:docker|docker-compose|podman|nerdctl|ddev|kubectl|adb|ssh)(?:\.exe)?\Z")
POSIX_SHELL = "(?:ba|z|da|k)?sh"
_SHELL_WITH_A_LINE = regex(rf"(?:\A|/){POSIX_SHELL} -[a-z]*c\Z")
_MAX_NESTED_SHELLS = 3
SHELL_REFERENCE = "$NAME"


class Use(Enum):
    """What a harness does with a value."""

    SCRIPT = auto()
    """The harness runs it in a shell."""
    COMMAND_PATTERN = auto()
    """The harness compares it with the commands that the agent wants to run."""
    ARGV = auto()
    """The harness runs this list of words without a shell."""
    PATH = auto()
    """The harness opens this file, or enters this folder."""
    VALUE = auto()
    """The harness passes it on to a program."""
    TEXT = auto()
    """The harness shows it, or gives it to the model."""
    RESTRICTION = auto()
    """The harness forbids what it names."""


class UsedString(NamedTuple):
    keys: KeyPath
    text: str
    """The string at these keys, or a part of it."""
    use: Use

    @property
    def runs_elsewhere(self) -> bool:
        """Whether this is a program such as `docker` or `ssh`, whose arguments apply on another machine."""
        return bool(_ELSEWHERE.search(self.text))


class Command(NamedTuple):
    """One program with its arguments."""

    words: list[UsedString]
    """The program and its arguments. The program's use is PATH, if it is known which word that is."""
    environment: tuple[UsedString, ...] = ()
    is_hook: bool = False
    is_a_pattern: bool = False
    """Whether this is a permission rule's pattern, and not a command that is run."""
    folder: str = ""
    """The folder in which the command starts, if a key such as `cwd` sets one."""
    cd: str = ""
    """The folder that earlier `cd` commands of its shell line have moved to, as they spell it."""
    after: str = ""
    """The separator before the command in its shell line, such as "|"."""
    at: Span = START_OF_FILE
    """Where the command stands in its shell line. Inside `sh -c`, that is where the `sh` does."""

    @property
    def from_the_program(self) -> list[UsedString]:
        start = next((index for index, word in enumerate(self.words) if word.use is Use.PATH), None)
        return [] if start is None else self.words[start:]


class Primitive(NamedTuple):
    """An MCP server, a hook, a skill or the like, even if it is too incomplete for a manifest."""

    keys: KeyPath
    """Empty if the primitive is the whole file."""
    name: str = ""
    """The key of a primitive that is an entry in a table."""
    headings: tuple[KeyPath, ...] = ()
    """The keys of the values above it that are part of its meaning: a hook's event and matcher."""


class HookEvent(NamedTuple):
    keys: KeyPath
    name: str
    is_fired: bool


UseOfValue: TypeAlias = Use | Callable[[object], Iterable[tuple[str, Use]]]
"""The use of a value, or a function that takes the value apart and gives the use of each part."""


def shell_commands(keys: KeyPath, line: str, *, is_hook: bool, depth: int = 0) -> list[Command]:
    """Split a shell line into commands. A line that is passed to `sh -c` is split too."""
    commands = []
    for words, program, after, folder, _ in read_shell(line).commands:
        settings = [UsedString(keys, word.text, Use.PATH if word is program else Use.VALUE) for word in words]
        at = Span(words[0].span.start, words[-1].span.end)
        commands += _unwrapped(Command(settings, is_hook=is_hook, after=after, cd=folder, at=at), depth)
    return commands


def argv_of(entry: Table, keys: KeyPath, program_key: str = "command") -> list[tuple[KeyPath, str]]:
    """Return the program and the `args` of the hook or the MCP server at these keys."""
    return [word for key in (program_key, "args") for word in strings(entry.get(key), (*keys, key))]


def argv_commands(
    words: Iterable[tuple[KeyPath, str]], environment: tuple[UsedString, ...] = (), *, is_hook: bool = False
) -> list[Command]:
    """Return the commands in a list of words. There are several if it passes a line to a shell."""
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
            inner = [each._replace(at=command.at) for each in inner]
            if command.cd:
                inner = [each._replace(cd=after_cd(command.cd, each.cd)) for each in inner]
            return [command._replace(words=words[:index] + words[index + 1 :]), *inner]
    return [command]
