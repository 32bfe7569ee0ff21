"""Say why a harness cannot load an MCP server's entry."""

from typing import NamedTuple

from harness_lint.engine.rule import Server, quoted
from harness_lint.formats.servers import ServerType, has_text, likely_transport
from harness_lint.spec.dialects import Transport
from harness_lint.spec.schema import TEXTS
from harness_lint.syntax.changes import Change, KeyChange, TableChange
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import Table
from harness_lint_rules._near_miss import near_miss

NO_TRANSPORT = "has no program and no URL"
_PLAIN_COMMAND_LINE = regex(r"[\w.-]+(?: +[\w./:@=,+-]+)*")
_KNOWN_SOMEWHERE = regex(r"(?i)stdio|local|remote|sse|https?|streamable.?http")


class ServerFault(NamedTuple):
    cause: str
    advice: str
    key: str | None = None
    """The key to point at, if not the server's name."""
    change: Change | None = None
    is_certain: bool = True
    effect: str | None = None
    """What the harness does, if it does load the server."""


def fault_in_shape(server: Server) -> ServerFault | None:
    """The first thing that keeps the harness from seeing how the server is reached."""
    section, _, entry = server = server._replace(entry=server.section.as_used(server.entry))
    if not isinstance(entry, dict):
        return ServerFault("is not a table", 'write its keys inside {...}, such as "command" or "url"')
    if section.is_adjustment(entry):
        return None
    if barred := [key for key in entry if key in server.incompatible_keys]:
        return _barred(server, barred[0])
    if not (key := next((key for key in server.section.launch_keys if entry.get(key)), None)):
        return (
            None
            if any(has_text(entry, each) for each in section.other_transport_keys)
            else _unreachable(server)
        )
    return (_in_command(server) if key == "command" else None) or _in_type(server, key)


def _barred(server: Server, key: str) -> ServerFault:
    if key in server.section.launch_keys:
        return ServerFault('has both "command" and "url"', "delete one of the two", key)
    if right := server.section.schema.renames.get(key):
        return ServerFault(f'has "{key}"', f'write "{right}" in its place, with the name of a variable', key)
    beside = next(each for each in server.section.incompatible_keys if each in server.entry)
    return ServerFault(f'has "{key}", which cannot stand beside "{beside}"', "delete it", key)


def _unreachable(server: Server) -> ServerFault:
    for key in server.entry:
        right = server.section.schema.renames.get(key) or near_miss(
            key, server.section.launch_keys, {"cmd": "command"}
        )
        if right in server.section.launch_keys and right not in server.entry:
            change = KeyChange(server.keys, key, str(right))
            return ServerFault(f'has {quoted(key)} where "{right}" belongs', f'write "{right}"', key, change)
    return ServerFault(NO_TRANSPORT, 'add "command" or "url"')


def _in_command(server: Server) -> ServerFault | None:
    entry, command = server.entry, server.entry["command"]
    if server.section.dialect.argv_is_one_list:
        if isinstance(command, list):
            return None
        advice = 'write one list: "command": ["program", "argument"]'
        return ServerFault(
            'has a "command" that is not a list', advice, "command", with_command_split(server)
        )
    if has_text(entry, "command"):
        return None
    advice = 'write the program alone, and the rest under "args"'
    return ServerFault('has a "command" that is not a string', advice, "command", with_command_split(server))


def with_command_split(server: Server) -> TableChange | None:
    """Return the entry with its program and arguments split as the harness wants, if that is certain."""
    command, arguments = server.entry["command"], server.entry.get("args", [])
    if isinstance(command, str):
        command = (
            command.split() if _PLAIN_COMMAND_LINE.fullmatch(command) else [command] * (" " not in command)
        )
    if not (command and TEXTS.fits(command) and TEXTS.fits(arguments)):
        return None
    program, *rest = words = command + arguments
    is_one_list = server.section.dialect.argv_is_one_list
    launch: Table = {"command": words} if is_one_list else {"command": program, "args": rest}
    entry: Table = {}
    for key, value in server.entry.items():
        entry |= launch if key in ("command", "args") else {key: value}
    return TableChange(server.keys, entry)


def _in_type(server: Server, key: str) -> ServerFault | None:
    section, _, entry = server
    if key != "command" and not has_text(entry, key):
        return ServerFault(f'has a "{key}" that is not a string', 'write "https://..."', key)
    kind, known = entry.get("type"), section.schema.keys.get("type")
    server_type = section.classify(entry)
    if not (known and known.words) or server_type in (ServerType.STDIO, ServerType.STREAMABLE_HTTP):
        return None
    if server_type is ServerType.UNKNOWN_TRANSPORT and kind in (None, *known.words):
        return None
    types = [
        transport_key.type or known.words[0]
        for transport_key in section.dialect.transport_keys
        if transport_key.key == key
    ]
    is_sse = "sse" in types and likely_transport(entry[key]) is Transport.SSE
    right = "sse" if is_sse else types[0]
    change = TableChange(server.keys, entry | {"type": right} if "type" in entry else {"type": right} | entry)
    if kind is None:
        return ServerFault('has no "type"', f'add "type": "{right}"', None, change)
    if kind == right:  # a member of the list is wrong, which FIELD_INVALID reports
        return None
    is_certain = not isinstance(kind, str) or bool(_KNOWN_SOMEWHERE.fullmatch(kind))
    cause = f'has a "type" that does not go with "{key}"'
    effect = section.schema.on_wrong_value
    return ServerFault(
        cause, f'write "{right}"', "type", change if is_certain else None, is_certain and not effect, effect
    )
