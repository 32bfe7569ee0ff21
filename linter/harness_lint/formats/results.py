"""What passes between an adapter and the code for one kind of primitive."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
from harness_lint.manifests.errors import InvalidInputError
from harness_lint.manifests.types import Manifest
from harness_lint.manifests.warnings import AdapterWarning, WarningCode
from harness_lint.spec.found_file import FoundFile
from harness_lint.syntax.shell import read_shell
from harness_lint.syntax.source import Source
from harness_lint.syntax.values import KeyPath, Table, Value, select, strings


@dataclass(eq=False, repr=False)
class FileWarnings:
    found: FoundFile
    warnings: list[AdapterWarning] = field(default_factory=list)

    def warn(self, code: WarningCode, detail: str, path: str = "") -> None:
        self.warnings.append(AdapterWarning(code, path or self.found.path, detail))


@dataclass(eq=False, repr=False)
class Imported(FileWarnings):
    """One file's manifests, and the same primitives located for the rules."""

    manifests: list[Manifest] = field(default_factory=list)
    primitives: list[Primitive] = field(default_factory=list)
    events: list[HookEvent] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)
    settings: list[UsedString] = field(default_factory=list)
    shell_lines: set[KeyPath] = field(default_factory=set)
    """The strings that a POSIX shell runs."""

    def primitive_at(self, keys: KeyPath) -> Primitive | None:
        """The innermost primitive that these keys lead into. Ask only once the import is done."""
        outward = (keys[:length] for length in range(len(keys), -1, -1))
        return next(filter(None, map(self._primitives_by_keys.get, outward)), None)

    @cached_property
    def _primitives_by_keys(self) -> dict[KeyPath, Primitive]:
        return {primitive.keys: primitive for primitive in self.primitives}

    def locate(self, keys: KeyPath, value: Value, use: Use) -> None:
        """Record what the harness does with the strings in a value."""
        if use is Use.RESTRICTION:
            self.settings.append(UsedString(keys, "", use))
        elif use is Use.ARGV:
            self.commands += argv_commands(strings(value, keys))
        elif use in (Use.SCRIPT, Use.COMMAND_PATTERN):
            for at, line in strings(value, keys):
                commands = shell_commands(at, line, is_hook=use is Use.SCRIPT)
                self.commands += [each._replace(is_a_pattern=not each.is_hook) for each in commands]
                self.settings += [UsedString(at, text.of(line), Use.TEXT) for text in read_shell(line).texts]
                if use is Use.SCRIPT:
                    self.shell_lines.add(at)
        else:
            self.settings += [UsedString(at, text, use) for at, text in strings(value, keys)]

    def locate_all(self, table: Table, uses: Mapping[str, UseOfValue]) -> None:
        for pattern, reading in uses.items():
            for keys, value in select(table, pattern):
                for part, use in [(value, reading)] if isinstance(reading, Use) else reading(value):
                    self.locate(keys, part, use)


@dataclass(eq=False, repr=False)
class Exported(FileWarnings):
    files: dict[str, str | bytes] = field(default_factory=dict)
    copies: dict[str, Source] = field(default_factory=dict)
    """Supporting files, which have no manifest of their own."""

    def put(self, path: str, content: str | bytes) -> None:
        if self.files.setdefault(path, content) != content:
            raise InvalidInputError(f"the `name` or `entry` of two manifests gives the same file, {path}")

    def cannot_express(self, manifest: Manifest, *names: str) -> None:
        """Warn of each of these fields that has a value, since the harness has no key for it."""
        for name in names:
            if getattr(manifest, name) not in (None, []):
                self.warn("NO_HARNESS_PROJECTION", f"`{name}` of a {manifest.kind} has no key here")
