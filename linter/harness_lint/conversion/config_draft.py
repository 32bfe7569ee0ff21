"""One of the target's config files, with the entries that a conversion adds to it."""

from harness_lint.adapters.errors import NotConvertibleError
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.formats.config_file import ConfigFile
from harness_lint.manifests.errors import InvalidInputError
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source
from harness_lint.syntax.values import Table, Value, lookup, placed, without


class ConfigDraft:
    def __init__(self, harness_file: HarnessFile) -> None:
        """Raise InvalidInputError if entries cannot be added to the file without damaging it."""
        assert isinstance(harness_file.format, ConfigFile)
        self.file, self.format, self.path = harness_file, harness_file.format, harness_file.path
        document, source = harness_file.parse(), harness_file.source
        if isinstance(document, Fault):
            raise InvalidInputError(
                f"{self.path}:{source.line_at(document.span.start)} cannot be read: {document.cause}"
            )
        if document.duplicates:
            line = source.line_at(document.duplicates[0].later.start)
            raise InvalidInputError(f"{self.path}:{line} repeats a key, and the earlier value would be lost")
        self._document = document
        self.value: Table = document.value
        self._last_added: dict[tuple[str, ...], Value] = {}

    def append(self, keys: tuple[str, ...], member: Value, joins: str | None = None) -> None:
        """Add a member to a list.

        Two new tables in a row are merged if they differ only in their list under `joins`.
        """
        members = self.list_at(keys)
        last = self._last_added.get(keys)
        if joins and last and without(last, (joins,)) == without(member, (joins,)):
            member = last | {joins: [*members.pop()[joins], *member[joins]]}
        self.set(keys, [*members, member])
        self._last_added[keys] = member

    def list_at(self, keys: tuple[str, ...]) -> list[Value]:
        value = lookup(self.value, keys)
        if not isinstance(value, list | None):
            raise NotConvertibleError(f"`{'.'.join(keys)}` in {self.path} is not a list")
        return list(value or ())

    def set(self, keys: tuple[str, ...], value: Value) -> None:
        for depth in range(1, len(keys)):
            parent = lookup(self.value, keys[: depth - 1]) or {}
            if not isinstance(parent.get(keys[depth - 1], {}), dict):
                raise NotConvertibleError(f"`{'.'.join(keys[:depth])}` in {self.path} is not an object")
        missing = {key: own for key, own in self.format.own_keys.items() if key not in self.value}
        self.value = placed(missing | self.value, keys, value)

    @property
    def is_changed(self) -> bool:
        return self.value is not self._document.value

    def rendered(self) -> Source:
        """Return the file's new text, which keeps every other key and every comment."""
        before = self._document
        source = self.file.source.with_text(before.render(self.value))
        after = source.parse(self.format.syntax)
        if (
            isinstance(after, Fault)
            or after.value != self.value
            or after.comment_texts != before.comment_texts
        ):
            raise InvalidInputError(f"{self.path} has a layout that would be damaged by adding to it")
        return source
