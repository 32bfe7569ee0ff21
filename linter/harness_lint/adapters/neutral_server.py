"""Read an MCP server's entry into a form that is the same for every harness."""

from dataclasses import dataclass, field

from harness_lint.adapters.errors import NotConvertibleError
from harness_lint.adapters.templates import Folder, Template, Variable, read_template
from harness_lint.adapters.traits import TraitValues, read_keys
from harness_lint.discovery.items import Item
from harness_lint.formats.servers import ServerSection, has_text, launch_of, likely_transport
from harness_lint.spec.dialects import Transport, TransportKey
from harness_lint.spec.traits import Trait
from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.values import Table, Value

_PROJECT_FOLDER = [(Folder.PROJECT,), (".",), ("./",)]


@dataclass
class NeutralServer:
    """An MCP server in no harness's syntax. Two servers that behave the same compare equal."""

    transport: Transport
    address: list[Template]
    """The program and its arguments, or the URL."""
    values: dict[str, Template]
    """The program's environment, or the headers."""
    folder: Template | None
    trait_values: TraitValues
    is_guessed: bool = field(compare=False)
    """Whether the source names no transport, so that its harness tries several."""

    def what_differs(self, other: "NeutralServer") -> str:
        """Name the first difference, such as "its command".

        Settings that are tuned for one harness, such as a timeout or a variable's name, do not count.
        """
        if list(map(_comparable, self.address)) != list(map(_comparable, other.address)):
            return "its command" if self.transport is Transport.STDIO else "its URL"
        for name in sorted({*self.values, *other.values}):
            # One harness must be told to pass a variable on, while another passes it on anyway.
            ours, theirs = (each.values.get(name) for each in (self, other))
            if ours is None or theirs is None:
                is_alike = _comparable(ours or theirs or ()) == _comparable((Variable(name),))
            else:
                is_alike = _comparable(ours) == _comparable(theirs) or any(
                    isinstance(p, Variable) for p in ours + theirs
                )
            if not is_alike:
                return f'its {"variable" if self.transport is Transport.STDIO else "header"} "{name}"'
        return "its folder" * (_comparable(self.folder or ()) != _comparable(other.folder or ()))


def _comparable(template: Template) -> str:
    texts = (f"${{{part.name}}}" if isinstance(part, Variable) else part for part in template)
    return "".join(text if isinstance(text, str) else "." for text in texts).removeprefix("./")


def section_of(item: Item) -> ServerSection:
    assert isinstance(item.section, ServerSection)
    return item.section


def read_server(item: Item) -> NeutralServer:
    section, file_format, entry = section_of(item), item.file.format, item.value
    if not section.is_valid(entry):
        raise NotConvertibleError(f"{item.file.harness.title} cannot start it as it is written")
    transport_key = _transport_key_of(entry, section)
    is_local = Transport.STDIO in transport_key.transports
    program, arguments = launch_of(entry) if is_local else (entry[transport_key.key], None)
    values_key = section.environment_key if is_local else section.headers_key
    words, table = _texts(arguments, list, "args"), _texts(entry.get(values_key), dict, values_key)

    values = {name: read_template(text, file_format) for name, text in table.items()}
    handled = ["type", transport_key.key, values_key]
    handled += ["args"] if is_local and not section.dialect.argv_is_one_list else []
    for key, (holder, name), prefix, variable in section.dialect.named_variables(entry):
        if holder == values_key:
            values[str(name)] = (prefix, Variable(variable)) if prefix else (Variable(variable),)
            handled.append(key)
    has_folder = is_local and section.dialect.has_cwd and has_text(entry, "cwd")
    folder = read_template(entry["cwd"], file_format) if has_folder else None
    trait_values = read_keys(entry, section.dialect.keys, [*handled, *(["cwd"] if has_folder else [])])
    if trait_values.traits.get(Trait.EXCEPT_TOOLS) == []:
        del trait_values.traits[Trait.EXCEPT_TOOLS]

    is_guessed = len(transport_key.transports) > 1
    transport = likely_transport(program) if is_guessed else next(iter(transport_key.transports))
    address = [read_template(word, file_format) for word in (program, *words.values())]
    return NeutralServer(
        transport, address, values, None if folder in _PROJECT_FOLDER else folder, trait_values, is_guessed
    )


def _transport_key_of(entry: Table, section: ServerSection) -> TransportKey:
    texts = entry | {"command": launch_of(entry)[0]}
    transport_keys = [
        transport_key
        for transport_key in section.dialect.transport_keys
        if has_text(texts, transport_key.key)
    ]
    own = [transport_key for transport_key in transport_keys if transport_key.key == transport_keys[0].key]
    for kind in (entry.get("type"), None):
        if transport_key := next(
            (transport_key for transport_key in own if transport_key.type == kind), None
        ):
            return transport_key
    raise NotConvertibleError("no other harness has its transport")


def _texts(holder: Value, kind: type, key: str) -> dict[str, str]:
    """Read the members of a list or a table as text. Harnesses accept a number or a boolean there too."""
    members = dict(enumerate(holder)) if isinstance(holder, list) else holder
    if holder is None:
        return {}
    if not isinstance(holder, kind) or not all(
        isinstance(each, str | int | float) for each in members.values()
    ):
        raise NotConvertibleError(f"its `{key}` holds something other than text")
    return {str(name): each if isinstance(each, str) else canonical(each) for name, each in members.items()}
