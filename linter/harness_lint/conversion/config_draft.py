"""One of the target's config files, with the entries that a conversion adds to it."""

from harness_lint.adapters.errors import NotConvertibleError
from harness_lint.conversion.outcome import Addition
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.formats.config_file import ConfigFile
from harness_lint.manifests.errors import InvalidInputError
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source
from harness_lint.syntax.values import Table, Value, lookup, placed, without

HANDLERS = "hooks"


def is_group(member: Value) -> bool:
    """Whether a member of a list is a group of hooks."""
    return isinstance(lookup(member, [HANDLERS]), list)


def are_like_groups(one: Value, other: Value) -> bool:
    """Whether both are groups of hooks, and differ in nothing but their hooks."""
    return is_group(one) and is_group(other) and without(one, (HANDLERS,)) == without(other, (HANDLERS,))


class UnusableConfigError(InvalidInputError):
    def __init__(self, path: str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}:{line} {cause}" if line else f"{path} {cause}")
        self.path, self.cause = path, cause


class ConfigDraft:
    def __init__(self, harness_file: HarnessFile, additions: list[Addition] | None = None) -> None:
        """Raise UnusableConfigError if entries cannot be added to the file without damaging it.

        Each new entry is also appended to `additions`.
        """
        assert isinstance(harness_file.format, ConfigFile)
        self.file, self.format, self.path = harness_file, harness_file.format, harness_file.path
        document, source = harness_file.parse(), harness_file.source
        if isinstance(document, Fault):
            raise UnusableConfigError(
                self.path, f"cannot be read: {document.cause}", source.line_at(document.span.start)
            )
        if document.duplicates:
            line = source.line_at(document.duplicates[0].later.start)
            raise UnusableConfigError(self.path, "repeats a key, and the earlier value would be lost", line)
        self.document = document
        self._additions = [] if additions is None else additions
        self.value: Table = document.value
        self._last_added: dict[tuple[str, ...], Value] = {}

    def append(self, keys: tuple[str, ...], member: Value) -> None:
        """Add a member to a list. Two new groups of hooks in a row are merged if they have one matcher."""
        members, last, joined = self.list_at(keys), self._last_added.get(keys, {}), member
        if are_like_groups(last, member):
            joined = member | {HANDLERS: [*members.pop()[HANDLERS], *member[HANDLERS]]}
        self._place(keys, [*members, joined])
        self._last_added[keys] = joined
        self._additions.append(Addition(self.path, member, keys, is_member=True))

    def list_at(self, keys: tuple[str, ...]) -> list[Value]:
        value = lookup(self.value, keys)
        if not isinstance(value, list | None):
            raise NotConvertibleError(f"`{'.'.join(keys)}` in {self.path} is not a list")
        return list(value or ())

    def set(self, keys: tuple[str, ...], value: Value) -> None:
        self._place(keys, value)
        self._additions.append(Addition(self.path, value, keys))

    def require_tables_above(self, keys: tuple[str, ...]) -> None:
        for depth in range(1, len(keys)):
            parent = lookup(self.value, keys[: depth - 1]) or {}
            if not isinstance(parent.get(keys[depth - 1], {}), dict):
                raise NotConvertibleError(f"`{'.'.join(keys[:depth])}` in {self.path} is not an object")

    def _place(self, keys: tuple[str, ...], value: Value) -> None:
        self.require_tables_above(keys)
        missing = {key: own for key, own in self.format.own_keys.items() if key not in self.value}
        self.value = placed(missing | self.value, keys, value)
        for required in self.format.required_lists:
            self.value = placed(self.value, required, lookup(self.value, required) or [])

    @property
    def is_changed(self) -> bool:
        return self.value is not self.document.value

    @property
    def would_be_damaged(self) -> UnusableConfigError:
        return UnusableConfigError(self.path, "has a layout that would be damaged by changing it")

    def rendered(self) -> Source:
        """Return the file's new text, which keeps every other key and every comment."""
        before = self.document
        source = self.file.source.with_text(before.render(self.value))
        after = source.parse(self.format.syntax)
        if (
            isinstance(after, Fault)
            or after.value != self.value
            or after.comment_texts != before.comment_texts
        ):
            raise self.would_be_damaged
        return source
