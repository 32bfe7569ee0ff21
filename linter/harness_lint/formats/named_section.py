"""A section that is a table of named entries: MCP servers, commands or agents."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from harness_lint.formats.commands import Primitive
from harness_lint.formats.contents import FileContents
from harness_lint.formats.entry_format import EntryFormat
from harness_lint.formats.results import Exported, Imported
from harness_lint.formats.section import Section
from harness_lint.manifests.errors import InvalidInputError
from harness_lint.manifests.redaction import public_keys, shape_of
from harness_lint.manifests.sharing import placeholders
from harness_lint.manifests.types import Manifest, NamedManifest, ProviderManifest
from harness_lint.spec.schema import Schema
from harness_lint.syntax.values import KeyPath, Table, Value, items, lookup

M = TypeVar("M", bound=NamedManifest | ProviderManifest)


@dataclass(kw_only=True, eq=False, repr=False)
class NamedSection(Section, Generic[M]):
    """A table whose keys are the names of its entries."""

    is_entry: Callable[[Table, str], bool] = lambda table, key: True
    """Tells the table's entries from the settings beside them."""
    schema: Schema
    """The schema of each entry."""

    def read(self, config: Table, into: Imported) -> None:
        table = self.table(config)
        for name, key in public_keys(table).items():
            if not self.is_entry(table, key):
                continue
            if self.is_valid(table[key]):
                specific = {"configKey": self._config_key(name), "shape": shape_of(table[key])}
                into.manifests.append(self.read_entry(name, table[key], specific, into))
            else:
                self.warn_of_invalid(name, into)

    def write(
        self, config: Table, manifests: Sequence[Manifest], into: Exported
    ) -> tuple[Table, list[Manifest]]:
        table = self.table(config)
        names = public_keys(table)
        governed: dict[str, list[M]] = {
            self._config_key(name): []
            for name, key in names.items()
            if self.is_entry(table, key) and self.is_valid(table[key])
        }
        others = []
        for manifest in manifests:
            owners = governed.get(manifest.harness_specific.get("configKey", ""))
            if owners is not None and (own := self.as_own(manifest)):
                owners.append(own)
            else:
                others.append(manifest)

        built = []
        for name, key in names.items():
            if self._config_key(name) not in governed:
                built.append((key, table[key]))
            for own in governed.get(self._config_key(name), []):
                built.append((key if own.name == name else own.name, self.write_entry(own, table[key], into)))
        if twice := [key for key, count in Counter(key for key, _ in built).items() if count > 1]:
            raise InvalidInputError(f'the `name` "{twice[0]}" would appear twice in {into.found.path}')
        return dict(built), others

    def has_entries(self, config: Table) -> bool:
        return bool(self.entries(config))

    def entries(self, config: Table) -> Table:
        table = self.table(config)
        return {key: value for key, value in table.items() if self.is_entry(table, key)}

    def located_entries(self, config: Table) -> Iterator[tuple[KeyPath, Value]]:
        """Yield each entry with its keys, valid or not.

        In frontmatter, the section may be a list of tables with one entry each.
        """
        section = lookup(config, self.keys)
        tables = [((index,), item) for index, item in items(section)] if isinstance(section, list) else []
        for step, table in [((), section), *tables]:
            for name, entry in table.items() if isinstance(table, dict) else ():
                if self.is_entry(table, name):
                    yield (*self.keys, *step, name), entry

    def _config_key(self, name: str) -> str:
        return ".".join((*self.keys, name))

    @abstractmethod
    def is_valid(self, value: Value) -> bool: ...

    @abstractmethod
    def warn_of_invalid(self, name: str, into: Imported) -> None: ...

    @abstractmethod
    def as_own(self, manifest: Manifest) -> M | None:
        """The manifest, if it is of this section's kind."""

    @abstractmethod
    def read_entry(self, name: str, table: Table, specific: Table, into: Imported) -> M: ...

    @abstractmethod
    def write_entry(self, manifest: M, source: Table, into: Exported) -> Table: ...


@dataclass(kw_only=True, eq=False, repr=False)
class EntrySection(NamedSection[NamedManifest]):
    """Commands or agents that are written in the config instead of in files."""

    holds_prose = True

    entry: EntryFormat
    needs_body: bool = False

    @property
    def body_key(self) -> str | None:
        """The key of the prompt, which an entry must have."""
        return self.entry.body_keys[0] if self.needs_body else None

    def locate(self, config: Table, into: FileContents) -> None:
        into.primitives += [Primitive((*self.keys, name), name) for name in self.table(config)]

    def shared(self, config: Table) -> Table:
        """Return the redacted section.

        An entry without a manifest is kept, since it may adjust one that a file defines.
        """
        table = self.table(config)
        return {
            name: self.entry.shared_table(table[key])
            if isinstance(table[key], dict)
            else placeholders(table[key])
            for name, key in public_keys(table).items()
        }

    def is_valid(self, value: Value) -> bool:
        return isinstance(value, dict) and (not self.body_key or isinstance(value.get(self.body_key), str))

    def warn_of_invalid(self, name: str, into: Imported) -> None:
        fault = f"has no `{self.body_key}`" if self.body_key else "is not an object"
        into.warn("CONFIG_JSON_INVALID", f"{self.key}.{name} {fault}, and is skipped")

    def as_own(self, manifest: Manifest) -> NamedManifest | None:
        return manifest if isinstance(manifest, self.entry.kind) else None

    def read_entry(self, name: str, table: Table, specific: Table, into: Imported) -> NamedManifest:
        return self.entry.read(into.found, name, table, _no_spelling, specific)

    def write_entry(self, manifest: NamedManifest, source: Table, into: Exported) -> Table:
        self.entry.warn_of_unwritten(manifest, into)
        return self.entry.write_table(manifest, source, _no_spelling, manifest.name)


def _no_spelling(key: str) -> str:
    """In JSON a value that is not a string was not meant as text, so its source text is never needed."""
    return ""
