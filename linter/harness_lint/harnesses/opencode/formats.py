"""How OpenCode reads each kind of file."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from harness_lint.formats.commands import Use, UseOfValue
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.entry_format import EntryFormat
from harness_lint.formats.named_section import EntrySection
from harness_lint.formats.servers import ServerSection, ServerType, has_text
from harness_lint.harnesses.opencode import access, keys
from harness_lint.harnesses.opencode.tools import TOOLS
from harness_lint.harnesses.shared import DESCRIPTION, MODEL, NAME_AND_DESCRIPTION, SKILL_KEYS
from harness_lint.manifests.types import AgentManifest, CommandManifest, SkillManifest
from harness_lint.spec import traits
from harness_lint.spec.dialects import (
    EntryDialect,
    Placeholders,
    ServerDialect,
    Transport,
    TransportKey,
    VariableSyntax,
)
from harness_lint.spec.tools import ANY, LOOKING
from harness_lint.spec.traits import MILLISECONDS, Trait, TraitKey, Traits
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS_AND_TRAILING_COMMAS
from harness_lint.syntax.values import Table, Value, lookup


def _classify_server(entry: Table) -> ServerType:
    kind, command = entry.get("type"), entry.get("command")
    if kind == "local":
        starts = isinstance(command, list) and command and isinstance(command[0], str)
        return ServerType.STDIO if starts else ServerType.INVALID
    if kind == "remote":
        return ServerType.STREAMABLE_HTTP if has_text(entry, "url") else ServerType.INVALID
    return ServerType.UNKNOWN_SHAPE if kind is None else ServerType.UNKNOWN_TRANSPORT


def _is_server(value: Value) -> bool:
    return isinstance(value, dict) and any(
        isinstance(value.get(key), str | bool) for key in ("type", "enabled")
    )


def _is_version_1_entry(mcp: Table, key: str) -> bool:
    """Version 2 has two keys of its own in `mcp`, but a version 1 server may have either as its name."""
    return key not in ("servers", "timeout") or _is_server(mcp[key])


def _permission(value: object) -> Iterator[tuple[str, Use]]:
    """Classify a permission's strings: an effect under its pattern (version 1), or a rule (version 2)."""
    if (value.get("effect") if isinstance(value, dict) else value) in ("deny", "ask"):
        yield "", Use.RESTRICTION


def _permissions(prefix: str = "") -> dict[str, UseOfValue]:
    return {f"{prefix}permission.*.*": _permission, f"{prefix}permissions.*": _permission}


_EFFECTS = (True, False, "allow", "ask", "deny")
_GUARDS = ("external_directory", "doom_loop")
"""The permissions that do not belong to a tool."""


def _only_looks(name: str) -> bool:
    return name in TOOLS.known and set(TOOLS.known[name]) <= set(LOOKING)


def _is_neutral(name: str, effect: Value) -> bool:
    """Whether other harnesses can express this permission.

    They have no patterns and no such guards, and ask only before a change.
    """
    if name in _GUARDS:
        return effect in (True, "allow")
    return effect in _EFFECTS and not (effect == "ask" and (name == ANY or _only_looks(name)))


def _read_access(value: Value) -> Traits:
    """Read an agent's `tools` or `permission`, in which the last match wins."""
    effects = {ANY: value} if isinstance(value, str) else value
    if not isinstance(effects, dict) or not all(map(_is_neutral, effects, effects.values())):
        return {Trait.OTHER_LIMIT: True}
    names = [name for name in effects if name not in _GUARDS]
    names = names[names.index(ANY) :] if ANY in names else names
    denied = [name for name in names if effects[name] in (False, "deny")]
    limits: Traits = {Trait.EXCEPT_TOOLS: [name for name in denied if name != ANY]}
    if ANY in denied:
        limits[Trait.ONLY_TOOLS] = [name for name in names if name not in denied]
    return limits | ({Trait.ASKS_FIRST: True} if "ask" in effects.values() else {})


def _write_access(limits: Traits) -> Table:
    """Write an agent's permissions.

    They override the project's, so `allow` would skip an approval. Only read-only tools get it.
    """
    only = limits.get(Trait.ONLY_TOOLS)
    effects = {} if only is None else {ANY: "deny"} | {n: "allow" if _only_looks(n) else "ask" for n in only}
    return effects | dict.fromkeys(limits.get(Trait.EXCEPT_TOOLS, ()), "deny")


_COMMAND = EntryFormat(
    CommandManifest,
    [DESCRIPTION],
    body_keys=["template"],
    settings=access.COMMAND,
    dialect=EntryDialect(
        [traits.restriction("agent", lambda agent: agent not in ("build", "general"))],
        placeholders=Placeholders(
            r"!`(?P<shell>[^`]+)`|(?<![\w`])@(?P<file>[\w./-]*\w)|\$(?P<position>[1-9]\d{0,2})|(?P<arguments>\$ARGUMENTS)",
            arguments="$ARGUMENTS",
            position="$N",
            shell="!`COMMAND`",
        ),
    ),
)
_AGENT_KEYS = (
    TraitKey("permission", _read_access, [Trait.ONLY_TOOLS, Trait.EXCEPT_TOOLS], _write_access),
    TraitKey("tools", _read_access),
    traits.restriction("permissions"),
    traits.number("temperature", Trait.TEMPERATURE),
    *(traits.number(key, Trait.MAX_TURNS) for key in ("steps", "maxSteps")),
    *(traits.switch(key, Trait.OFF) for key in ("disable", "disabled")),
    traits.default_value("mode", "subagent", "all"),
)
# `tools` stays unmapped: it is a map of switches over the defaults, not a list of the agent's tools.
_AGENT = EntryFormat(
    AgentManifest,
    [DESCRIPTION, MODEL],
    body_keys=["prompt", "system"],
    access_keys=access.RULE_KEYS,
    settings=access.AGENT,
    dialect=EntryDialect(_AGENT_KEYS, fixed={"mode": "subagent"}),
)
_SWITCHES = (traits.switch("enabled", Trait.OFF, on=False), traits.switch("disabled", Trait.OFF))


def _servers(key: str, is_entry: Callable[[Table, str], bool], *own: TraitKey) -> ServerSection:
    transport_keys = (
        TransportKey("command", "local", [Transport.STDIO]),
        TransportKey("url", "remote", [Transport.HTTP, Transport.SSE]),
    )
    spelling = ServerDialect(transport_keys, own, argv_is_one_list=True, settings=access.SERVER)
    return ServerSection(
        key,
        classify=_classify_server,
        environment_key="environment",
        is_entry=is_entry,
        dialect=spelling,
        schema=keys.SERVER,
        # Version 1 falls back on `{"enabled": ...}`, and leaves out what it cannot take from version 2.
        is_only_skipped=lambda entry: key != "mcp" or isinstance(lookup(entry, ["enabled"]), bool),
        is_adjustment=lambda entry: bool(entry) and entry.keys() <= {switch.name for switch in _SWITCHES},
    )


CONFIG = ConfigFile(
    syntax=JSON_WITH_COMMENTS_AND_TRAILING_COMMAS,
    sections=[
        _servers("mcp", _is_version_1_entry, *_SWITCHES, traits.timeout("timeout", MILLISECONDS)),
        _servers("mcp.servers", lambda servers, _: not _is_server(servers), *reversed(_SWITCHES)),
        EntrySection("command", entry=_COMMAND, needs_body=True, schema=keys.COMMAND_IN_CONFIG),
        EntrySection(
            "commands",
            entry=_COMMAND,
            needs_body=True,
            schema=keys.COMMAND_IN_CONFIG._replace(on_error="skips this command"),
        ),
        EntrySection("agent", entry=_AGENT, schema=keys.AGENT_KEYS),
        EntrySection("agents", entry=_AGENT, schema=keys.AGENT_KEYS._replace(on_error="skips this agent")),
    ],
    quirks=keys.CONFIG,
    access_keys=(*access.RULE_KEYS, "plugin", "plugins"),
    settings=access.CONFIG,
    uses={
        **_permissions(),
        **_permissions("agent.*."),
        **_permissions("agents.*."),
        "instructions": Use.PATH,
        "plugin": Use.VALUE,
        "plugins": Use.VALUE,
        "formatter.*.command": Use.ARGV,
        "formatter.*.environment": Use.VALUE,
        "lsp.*.command": Use.ARGV,
        "lsp.*.env": Use.VALUE,
    },
    reference="{env:NAME}",
    references=VariableSyntax(r"\{env:(?P<name>\w+)\}|\{file:(?P<file>[^{}]+)\}"),
    instruction_keys=["instructions"],
)
_SKILL_FILE = EntryFile(
    entry=EntryFormat(
        SkillManifest,
        [DESCRIPTION],
        dialect=EntryDialect((traits.plain("name", Trait.NAME), *SKILL_KEYS), NAME_AND_DESCRIPTION),
    ),
    quirks=keys.SKILL,
)
SKILL_FILES = {
    "**/<name>/SKILL.md": _SKILL_FILE,
    "<name>.md": replace(_SKILL_FILE, quirks=keys.SKILL_OF_ONE_FILE),
}
COMMAND_FILE = EntryFile(entry=_COMMAND, quirks=keys.COMMAND)
AGENT_FILE = EntryFile(entry=_AGENT, uses=_permissions(), quirks=keys.AGENT)
