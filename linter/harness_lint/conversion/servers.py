"""Carry an MCP server."""

import re
from functools import partial

from harness_lint.adapters.errors import LostError, listed
from harness_lint.adapters.neutral_server import Server, read_server, section_of
from harness_lint.adapters.templates import Template, Variable
from harness_lint.conversion.item_conversion import Crossing
from harness_lint.conversion.keys import write_keys
from harness_lint.conversion.plan import Plan, name_is_taken
from harness_lint.conversion.templates import note_lost_default, without_secrets, write_template
from harness_lint.formats.file_format import Place
from harness_lint.formats.servers import ServerSection
from harness_lint.secrets.variable_names import constant_case
from harness_lint.spec.dialects import Wire
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import Table

_FLAG = regex(r"--[\w-]+")


def carry_server(crossing: Crossing, plan: Plan) -> bool:
    item = crossing.item
    server = read_server(item)
    config, section = plan.section_for(item)
    assert isinstance(section, ServerSection)
    crossing.require_switched_on(section_of(item).spelling.switches_off, [item.name])
    if not re.fullmatch(section.spelling.name_pattern, item.name):
        raise LostError(f"{crossing.target.title} does not take a server of that name")
    entry = _write(server, section, config.place, crossing)
    written = plan.vet_entry(config, section, item.name, entry)
    if plan.has_already(written, lambda each: each.name, read_server):
        return False
    if item.name in section.table(config.value):
        raise name_is_taken(config.path)
    config.set((*section.keys, item.name), entry)
    plan.remember(written)
    return True


def _write(server: Server, section: ServerSection, place: Place, crossing: Crossing) -> Table:
    spelling, title = section.spelling, crossing.target.title
    route = next((route for route in spelling.routes if server.wire in route.wires), None)
    if not route:
        raise LostError(f"{title} cannot reach a server over {server.wire.value}")
    if server.is_guessed and len(route.wires) == 1:
        crossing.note(f"it names no transport, so {server.wire.value} is taken from the form of its URL")
    if server.folder and not spelling.has_cwd:
        raise LostError(f"{title} cannot start a server in another folder, as its `cwd` asks")

    def spelt(template: Template, label: str = "") -> str:
        return write_template(without_secrets(template, label, crossing), place, crossing)

    first, *rest = map(spelt, server.address, ["", *map(_flag, server.address)])
    entry: Table = {"type": route.type} if route.type else {}
    if server.wire is Wire.STDIO and spelling.argv_is_one_list:
        entry[route.key] = [first, *rest]
    else:
        entry |= {route.key: first} | ({"args": rest} if rest else {})
    if server.folder:
        entry["cwd"] = spelt(server.folder)
    values_key = section.environment_key if server.wire is Wire.STDIO else section.headers_key
    for name, template in server.values.items():
        entry = _with_value(entry, values_key, name, template, place, crossing)
    return entry | write_keys(server.said, spelling.keys, crossing)


def _flag(word: Template) -> str:
    text = word[0] if len(word) == 1 else None
    return text if isinstance(text, str) and _FLAG.fullmatch(text) else ""


def _with_value(
    entry: Table, key: str, name: str, original: Template, place: Place, crossing: Crossing
) -> Table:
    """The entry with one more variable or header."""
    to_set = list(crossing.to_set)
    template = without_secrets(original, name, crossing)
    if not place.passed_by_name or not any(isinstance(part, Variable) for part in template):
        return entry | {key: entry.get(key, {}) | {name: write_template(template, place, crossing)}}

    passed = partial(place.passed_by_name, entry | {key: entry.get(key, {}) | {name: ""}}, (key, name))
    match template:
        case (Variable() as last,) | (str(), Variable() as last):
            if changed := passed("".join(map(str, template[:-1])), last.name):
                note_lost_default(last, crossing)
                return changed
    # The harness can only hand on a whole variable, so the user has to make that hold the whole value.
    shown, title = listed([name]), crossing.target.title
    for variable in (constant_case(f"{crossing.item.name} {name}"), name):
        if (changed := passed("", variable)) and crossing.variables.claim(variable, template):
            crossing.note(f"set the variable {variable} to the whole value of {shown}, which is not copied")
            crossing.to_set = to_set + [variable] * (template != original)
            return changed
    raise LostError(f"{title} could only hand on the variable {shown}, which has another use")
