"""Convert an MCP server."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from harness_lint.adapters.errors import NotConvertibleError, key_list
from harness_lint.adapters.neutral_server import NeutralServer, read_server, section_of
from harness_lint.adapters.templates import Template, Variable
from harness_lint.conversion.item_conversion import ItemConversion
from harness_lint.conversion.keys import traits_supported_by, write_keys
from harness_lint.conversion.outcome import NameTakenError
from harness_lint.conversion.plan import Plan
from harness_lint.conversion.templates import note_lost_default, without_secrets, write_template
from harness_lint.formats.file_format import FileFormat
from harness_lint.formats.servers import ServerSection
from harness_lint.secrets.suspects import WORDS_THAT_TELL, label_of
from harness_lint.secrets.variable_names import constant_case
from harness_lint.spec.dialects import Transport
from harness_lint.spec.tools import ANY, ServerTool
from harness_lint.spec.traits import Trait
from harness_lint.syntax.values import Table


def convert_server(conversion: ItemConversion, plan: Plan) -> bool:
    item = conversion.item
    server = read_server(item)
    config, section = plan.section_for(item)
    assert isinstance(section, ServerSection)
    conversion.require_switched_on(section_of(item).dialect.switches_off, [item.name])
    if not re.fullmatch(section.dialect.name_pattern, item.name):
        raise NotConvertibleError(f"{conversion.target.title} does not accept this name for an MCP server")
    _withhold_denied_tools(server, section, conversion)
    entry = _write(server, section, config.format, conversion)
    written = plan.validate_entry(config, (*section.keys, item.name), entry)
    if plan.has_already(written, lambda each: each.name, read_server):
        return False
    if item.name in section.table(config.value):
        raise NameTakenError(config.path)
    config.set((*section.keys, item.name), entry)
    plan.remember(written)
    conversion.note_if_loaded_twice(config.path)
    conversion.note_what_is_hidden_by(config.path)
    return True


def _withhold_denied_tools(server: NeutralServer, section: ServerSection, conversion: ItemConversion) -> None:
    """Where the target has no deny rule for one of the server's tools, its entry says so."""
    deny_list, supported = conversion.target.deny_list, traits_supported_by(section.dialect.keys)
    trait_values = server.trait_values
    for denial, source in conversion.denials.items():
        if not isinstance(tool := denial.tool, ServerTool) or tool.server != conversion.item.name:
            continue
        if deny_list and deny_list.write(denial):
            continue
        conversion.more_sources.append(source)
        if tool.tool == ANY and Trait.OFF in supported:
            trait_values.add(Trait.OFF, True, "")
        elif ANY not in tool.tool and Trait.EXCEPT_TOOLS in supported:
            withheld = trait_values.traits.get(Trait.EXCEPT_TOOLS, ())
            trait_values.add(Trait.EXCEPT_TOOLS, [tool.tool] * (tool.tool not in withheld), "")


def _write(
    server: NeutralServer, section: ServerSection, file_format: FileFormat, conversion: ItemConversion
) -> Table:
    dialect, title = section.dialect, conversion.target.title
    transport_key = next(
        (
            transport_key
            for transport_key in dialect.transport_keys
            if server.transport in transport_key.transports
        ),
        None,
    )
    if not transport_key:
        raise NotConvertibleError(f"{title} cannot reach an MCP server over {server.transport.value}")
    if server.is_guessed and len(transport_key.transports) == 1:
        conversion.note(
            f"it names no transport, so {server.transport.value} is taken from the form of its URL"
        )
    if server.folder and not dialect.has_cwd:
        raise NotConvertibleError(f"{title} cannot start an MCP server in another folder, as its `cwd` asks")

    def written(template: Template, label: str = "") -> str:
        return write_template(without_secrets(template, label, conversion), file_format, conversion)

    first, *rest = map(written, server.address, _labels(server.address))
    entry: Table = {"type": transport_key.type} if transport_key.type else {}
    if server.transport is Transport.STDIO and dialect.argv_is_one_list:
        entry[transport_key.key] = [first, *rest]
    else:
        entry |= {transport_key.key: first} | ({"args": rest} if rest else {})
    if server.folder:
        entry["cwd"] = written(server.folder)
    values_key = section.environment_key if server.transport is Transport.STDIO else section.headers_key
    for name, template in server.values.items():
        entry = _with_value(entry, values_key, name, template, file_format, conversion)
    return entry | write_keys(server.trait_values, dialect.keys, conversion)


def _labels(address: Sequence[Template]) -> Iterator[str]:
    """Yield, for each word, the words before it that may say that it is a secret."""
    words = ["".join(part if isinstance(part, str) else "_" for part in word) for word in address]
    return (label_of(word, words[max(at - WORDS_THAT_TELL, 0) : at]) for at, word in enumerate(words))


def _with_value(
    entry: Table, key: str, name: str, original: Template, file_format: FileFormat, conversion: ItemConversion
) -> Table:
    """Return the entry with one more environment variable or header."""
    to_set = list(conversion.to_set)
    template = without_secrets(original, name, conversion)
    if not file_format.passed_by_name or not any(isinstance(part, Variable) for part in template):
        return entry | {key: entry.get(key, {}) | {name: write_template(template, file_format, conversion)}}

    passed = partial(file_format.passed_by_name, entry | {key: entry.get(key, {}) | {name: ""}}, (key, name))
    match template:
        case (Variable() as last,) | (str(), Variable() as last):
            if changed := passed("".join(map(str, template[:-1])), last.name):
                note_lost_default(last, conversion)
                return changed
    # The harness can only pass on a whole variable, so the user must put the whole value into it.
    shown, title = key_list([name]), conversion.target.title
    for variable in (constant_case(f"{conversion.item.name} {name}"), name):
        if (changed := passed("", variable)) and conversion.variables.claim(variable, template):
            conversion.note(f"set the variable {variable} to the whole value of {shown}, which is not copied")
            conversion.to_set = to_set + [variable] * (template != original)
            return changed
    raise NotConvertibleError(
        f"{title} could only pass on the variable {shown}, which is already used for something else"
    )
