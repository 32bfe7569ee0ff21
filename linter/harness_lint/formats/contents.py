"""What a file holds, each thing with its keys. Rules read this, since manifests hold no values."""

from collections.abc import Mapping
from functools import cached_property

from harness_lint.formats.commands import (
    Command,
    HookEvent,
    Primitive,
    Use,
    UsedString,
    UseOfValue,
    argv_commands,
    shell_commands,
)
from harness_lint.syntax.shell import read_shell
from harness_lint.syntax.values import KeyPath, Table, Value, select, strings


class FileContents:
    def __init__(self) -> None:
        self.primitives: list[Primitive] = []
        self.events: list[HookEvent] = []
        self.commands: list[Command] = []
        self.strings: list[UsedString] = []
        """The strings outside commands whose use is known, such as a folder that the harness opens."""
        self.shell_lines: set[KeyPath] = set()
        """The keys of the strings that a POSIX shell runs."""

    def primitive_at(self, keys: KeyPath) -> Primitive | None:
        """Return the innermost primitive that these keys lead into."""
        outward = (keys[:length] for length in range(len(keys), -1, -1))
        return next(filter(None, map(self._primitives_by_keys.get, outward)), None)

    @cached_property
    def _primitives_by_keys(self) -> dict[KeyPath, Primitive]:
        return {primitive.keys: primitive for primitive in self.primitives}

    def locate(self, keys: KeyPath, value: Value, use: Use) -> None:
        """Record what the harness does with the strings in a value."""
        if use is Use.RESTRICTION:
            self.strings.append(UsedString(keys, "", use))
        elif use is Use.ARGV:
            self.commands += argv_commands(strings(value, keys))
        elif use in (Use.SCRIPT, Use.COMMAND_PATTERN):
            for at, line in strings(value, keys):
                commands = shell_commands(at, line, is_hook=use is Use.SCRIPT)
                self.commands += [each._replace(is_a_pattern=not each.is_hook) for each in commands]
                self.strings += [UsedString(at, text.of(line), Use.TEXT) for text in read_shell(line).texts]
                if use is Use.SCRIPT:
                    self.shell_lines.add(at)
        else:
            self.strings += [UsedString(at, text, use) for at, text in strings(value, keys)]

    def locate_all(self, table: Table, uses: Mapping[str, UseOfValue]) -> None:
        for pattern, use_of in uses.items():
            for keys, value in select(table, pattern):
                for part, use in [(value, use_of)] if isinstance(use_of, Use) else use_of(value):
                    self.locate(keys, part, use)
