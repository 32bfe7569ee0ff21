"""Redact config values for sharing.

A value is removed if a manifest would leave it out, and kept otherwise.
"""

import re
from collections.abc import Callable, Collection

from harness_lint.manifests.redaction import (
    REDACTED,
    is_private,
    public_keys,
    redact_arguments,
    redact_command,
    redact_program,
    redact_secrets,
)
from harness_lint.secrets.names import credential_kind
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import Table, Value

_NAMES_AN_ENDPOINT = regex(r".*(?:url|uri|host|endpoint)", re.IGNORECASE)


def shared_server(server: Table, plain_keys: Collection[str] = ()) -> Table:
    """Redact an MCP server.

    Any key may hold an endpoint, so text is kept only under the keys known to hold plain words.
    """
    return _shared(server, lambda key: key == "type" or key in plain_keys, _launch)


def shared_table(table: Table, prose_keys: Collection[str] = (), script_keys: Collection[str] = ()) -> Table:
    """Redact a hook, a command or an agent. Its text is kept, unless it would be redacted as an argument."""

    def special(key: str, value: Value) -> Value:
        if isinstance(value, str) and key in prose_keys:
            return redact_secrets(value)
        if isinstance(value, str) and (key == "command" or key in script_keys):
            return redact_command(value).text
        if key == "hooks" and isinstance(value, list):
            return [
                shared_table(each, (), script_keys) if isinstance(each, dict) else REDACTED for each in value
            ]
        return _launch(key, value)

    return _shared(
        table, lambda key: not credential_kind(key) and not _NAMES_AN_ENDPOINT.fullmatch(key), special
    )


def shared_section(section: Value, share: Callable[[Table], Table]) -> Value:
    """Redact a table of MCP servers or of events, in any of the forms that it can have in frontmatter."""

    def entry(value: Value) -> Value:
        if isinstance(value, list):
            return list(map(entry, value))
        return share(value) if isinstance(value, dict) else placeholders(value)

    if isinstance(section, list):
        return [shared_section(item, share) for item in section]
    if isinstance(section, dict):
        return {name: entry(section[key]) for name, key in public_keys(section).items()}
    return _plain(section)


def placeholders(value: Value) -> Value:
    """The keys, with a placeholder for every value."""
    if isinstance(value, dict):
        return {name: placeholders(value[key]) for name, key in public_keys(value).items()}
    if isinstance(value, list):
        return list(map(placeholders, value))
    return None if value is None else REDACTED


def _shared(table: Table, is_plain: Callable[[str], bool], special: Callable[[str, Value], Value]) -> Table:
    shared = {}
    for name, key in public_keys(table).items():
        value = table[key]
        if key == "cwd":
            continue
        if (own := special(key, value)) is not None:
            shared[name] = own
        elif isinstance(value, bool) or (isinstance(value, int | float) and not credential_kind(key)):
            shared[name] = value
        else:
            shared[name] = _plain(value) if is_plain(key) else placeholders(value)
    return shared


def _launch(key: str, value: Value) -> Value:
    """Redact a program or its arguments. Return None for any other key."""
    if key == "command" and isinstance(value, str):
        return redact_program(value)
    if key == "command" and isinstance(value, list) and value:
        return [_launch(key, value[0]) or REDACTED, *redact_arguments(value[1:])]
    return redact_arguments(value) if key == "args" and isinstance(value, list) else None


def _plain(value: Value) -> Value:
    if isinstance(value, list):
        return redact_arguments(value)
    if isinstance(value, str):
        return REDACTED if is_private(value) else value
    return value if isinstance(value, int | float) else placeholders(value)
