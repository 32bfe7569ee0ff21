"""A table of MCP servers."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from harness_lint.formats.commands import Primitive, Use, UsedString, argv_commands, argv_of
from harness_lint.formats.contents import FileContents
from harness_lint.formats.named_section import NamedSection
from harness_lint.formats.results import Exported, Imported
from harness_lint.manifests.redaction import (
    REDACTED,
    fill_shape,
    public_keys,
    redact_arguments,
    redact_program,
)
from harness_lint.manifests.restoring import restore
from harness_lint.manifests.sharing import shared_server
from harness_lint.manifests.types import Manifest, ProviderManifest, TransportName
from harness_lint.spec.dialects import ServerDialect, Transport
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.schema import COMMENT_KEY, Schema
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import KeyPath, Table, Value, items, lookup, strings


class ServerType(Enum):
    """How a harness classifies an MCP server's entry."""

    STDIO = "stdio"
    STREAMABLE_HTTP = "streamable-http"
    UNKNOWN_TRANSPORT = "unknown transport"
    UNKNOWN_SHAPE = "unknown shape"
    INVALID = "invalid"


_TRANSPORTS: dict[ServerType, TransportName] = {
    ServerType.STDIO: "stdio",
    ServerType.STREAMABLE_HTTP: "streamable-http",
}
_ENDS_IN_SSE = regex(r"/sse/?(?:[?#]|\Z)")


def likely_transport(url: str) -> Transport:
    return Transport.SSE if _ENDS_IN_SSE.search(url) else Transport.HTTP


def has_text(entry: Table, key: str) -> bool:
    return isinstance(entry.get(key), str) and bool(entry[key])


def looks_like_a_server(value: Value) -> bool:
    return isinstance(value, dict) and ("command" in value or "url" in value)


@dataclass(kw_only=True, eq=False, repr=False)
class ServerSection(NamedSection[ProviderManifest]):
    """The shape that one harness expects of its table of MCP servers."""

    classify: Callable[[Table], ServerType]
    environment_key: str = "env"
    headers_key: str = "headers"
    path_keys: tuple[str, ...] = ("cwd",)
    dialect: ServerDialect = field(default_factory=ServerDialect)
    plain_keys: Collection[str] = ()
    """The keys that hold names or fixed words, whose values a redacted export keeps."""
    other_transport_keys: Collection[str] = ()
    """More keys that can say how a server is reached, besides the dialect's `transport_keys`."""
    incompatible_keys: Mapping[str, Collection[str]] = field(default_factory=dict)
    """For the key of a program or a URL, the keys that must not be used with it."""
    unused_keys: Callable[[Table], Collection[str]] = lambda entry: ()
    """Returns the keys that the harness does not look at in an entry that has both a program and a URL."""
    refused_names: str = "(?!)"
    """A pattern for server names that the harness refuses. `naming` is the advice for them."""
    naming: str = ""
    is_adjustment: Callable[[Table], bool] = lambda entry: False
    """Whether the entry only adjusts a server that the user's own config defines."""
    is_only_skipped: Callable[[Value], bool] = lambda entry: False
    """Whether a mistake in this entry costs only the server, whatever the schema's `on_error` says."""
    merges_with_above: bool = False
    """Whether an entry may lack a program and a URL if a config in a folder above has them."""
    beats_the_project: bool = False
    """For a section in the home folder, whether its servers hide a project's of the same name."""
    splits_command: bool = False
    """Whether `command` may hold the arguments too."""
    may_be_bare: Callable[[FoundFile], bool] = lambda found_file: False
    """Whether the servers may be at the file's top level, without the section's key."""

    @property
    def launch_keys(self) -> list[str]:
        """The keys that can hold a server's program or its URL."""
        return list(dict.fromkeys(transport_key.key for transport_key in self.dialect.transport_keys))

    def locate(self, config: Table, into: FileContents) -> None:
        for keys, entry in self.located_entries(config):
            if not isinstance(entry, dict):
                continue
            into.primitives.append(Primitive(keys, str(keys[-1])))
            variables = strings(entry.get(self.environment_key), (*keys, self.environment_key))
            environment = tuple(UsedString(at, text, Use.VALUE) for at, text in variables)
            folder = entry["cwd"] if has_text(entry, "cwd") else ""
            commands = argv_commands(argv_of(entry, keys), environment)
            into.commands += [command._replace(folder=folder) for command in commands]
            for key in self.path_keys:
                into.locate((*keys, key), entry.get(key), Use.PATH)

    def shared(self, config: Table) -> Table:
        entries = self.entries(config)
        return {
            name: shared_server(entries[key], self.plain_keys)
            for name, key in public_keys(entries).items()
            if self.is_valid(entries[key])
        }

    def as_used(self, entry: Value) -> Value:
        """Return the entry without the keys that the harness does not look at."""
        unused = self.unused_keys(entry) if lookup(entry, ["command"]) and "url" in entry else ()
        return {key: value for key, value in entry.items() if key not in unused} if unused else entry

    def is_valid(self, value: Value) -> bool:
        return isinstance(value, dict) and self.classify(value) is not ServerType.INVALID

    def warn_of_invalid(self, name: str, into: Imported) -> None:
        into.warn("PROVIDER_ENTRY_INVALID", name)

    def as_own(self, manifest: Manifest) -> ProviderManifest | None:
        return manifest if isinstance(manifest, ProviderManifest) else None

    def read_entry(self, name: str, table: Table, specific: Table, into: Imported) -> ProviderManifest:
        server_type = self.classify(table)
        if server_type is ServerType.UNKNOWN_TRANSPORT:
            into.warn("PROVIDER_TRANSPORT_UNKNOWN", name)
        elif server_type is ServerType.UNKNOWN_SHAPE:
            into.warn("PROVIDER_SHAPE_UNKNOWN", name)

        program, arguments = launch_of(table)
        launch = {"command": _public_program(program), "args": _public_arguments(arguments)}
        if positions := [str(index) for index, word in items(launch["args"]) if word == REDACTED]:
            into.warn("PROVIDER_ARG_REDACTED", f"{name}: the arguments at {', '.join(positions)}")
        if "cwd" in table:
            into.warn("PROVIDER_CWD_DROPPED", name)
        if stripped := [key for key in specific["shape"] if key not in ("type", "command", "args", "cwd")]:
            into.warn("PROVIDER_VALUES_STRIPPED", f"{name}: {', '.join(stripped)}")

        return ProviderManifest(
            name=name,
            transport=_TRANSPORTS.get(server_type),
            credentials=self._credentials(table),
            **into.found.provenance(specific | launch),
        )

    def write_entry(self, manifest: ProviderManifest, source: Table, into: Exported) -> Table:
        specific = manifest.harness_specific
        entry: Table = fill_shape(specific.get("shape", {}), source)
        credentials = set(manifest.credentials)
        for key in (self.environment_key, self.headers_key):
            if isinstance(table := entry.get(key), dict):
                entry[key] = {k: table[k] for n, k in public_keys(table).items() if n in credentials}

        program, arguments = launch_of(source)
        program = restore(specific.get("command"), _public_program(program), program)
        arguments = restore(specific.get("args"), _public_arguments(arguments), arguments)
        if _is_one_list(source):
            entry["command"] = [program, *(arguments or [])]
        else:
            for key, value in (("command", program), ("args", arguments)):
                if value is None and source.get(key) is not None:
                    entry.pop(key, None)
                elif key in entry or (value is not None and key not in source):
                    entry[key] = value

        if manifest.transport != _TRANSPORTS.get(self.classify(entry)):
            into.warn("NO_HARNESS_PROJECTION", f"{manifest.name}: its keys give another `transport`")
        if manifest.credentials != self._credentials(entry):
            into.warn("NO_HARNESS_PROJECTION", f"{manifest.name}: the source has other `credentials`")
        into.cannot_express(manifest, "reads", "writes", "provides", "credential_mode")
        return entry

    def _credentials(self, entry: Table) -> list[str]:
        tables = [table for key, table in entry.items() if key in (self.environment_key, self.headers_key)]
        names = (name for table in tables if isinstance(table, dict) for name in public_keys(table))
        return list(dict.fromkeys(names))


class Server(NamedTuple):
    """One entry in a table of MCP servers, whether or not it can start."""

    section: ServerSection
    keys: KeyPath
    entry: Value

    @property
    def name(self) -> str:
        return str(self.keys[-1])

    @property
    def is_a_note(self) -> bool:
        """Whether the entry is only text for people, under a key such as `_comment`."""
        return isinstance(self.entry, str) and bool(COMMENT_KEY.fullmatch(self.name))

    @property
    def schema(self) -> Schema:
        schema = self.section.schema
        return (
            schema._replace(on_error="skips this server")
            if self.section.is_only_skipped(self.entry)
            else schema
        )

    @property
    def address(self) -> str:
        """The server's URL, or its program and arguments joined by spaces. Empty if it has neither."""
        ways = (*self.section.launch_keys, *self.section.other_transport_keys)
        key = next((key for key in ways if lookup(self.entry, [key])), "")
        words = argv_of(self.entry, ()) if key == "command" else strings(lookup(self.entry, [key]))
        return " ".join(word for _, word in words)

    @property
    def incompatible_keys(self) -> list[str]:
        """The keys that the server's transport does not allow."""
        entry = self.entry if isinstance(self.entry, dict) else ()
        return next((list(keys) for key, keys in self.section.incompatible_keys.items() if key in entry), [])


def servers_in(sections: Sequence[ServerSection], config: Table, found_file: FoundFile) -> list[Server]:
    """Return every entry that may be a server, even at the top level, with the first section that has it."""
    takers = [each for each in sections if each.may_be_bare(found_file)]
    bare = (Server(section, (key,), config[key]) for section in takers for key in config)
    servers = {each.keys: each for each in bare if looks_like_a_server(each.entry)}
    for section in reversed(sections):
        servers |= {keys: Server(section, keys, entry) for keys, entry in section.located_entries(config)}
    return [each for each in servers.values() if not each.is_a_note]


def _is_one_list(entry: Table) -> bool:
    return isinstance(entry.get("command"), list) and bool(entry["command"])


def launch_of(entry: Table) -> tuple[Value, Value]:
    """The program and its arguments, which some harnesses keep in one list."""
    if _is_one_list(entry):
        return entry["command"][0], entry["command"][1:]
    return entry.get("command"), entry.get("args")


def _public_program(program: Value) -> str | None:
    return redact_program(program) if isinstance(program, str) else None


def _public_arguments(arguments: Value) -> list[str] | None:
    return redact_arguments(arguments) if isinstance(arguments, list) else None


def launch_line(entry: Table, keys: list[str]) -> str:
    """Return an entry's program and arguments as one line, or else its value under one of the keys."""
    words = [text for _, text in strings(list(launch_of(entry)))]
    return " ".join(words or [entry[key] for key in keys if isinstance(entry.get(key), str)][:1])
