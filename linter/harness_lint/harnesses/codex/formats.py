"""How Codex reads each kind of file."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from harness_lint.formats.commands import Use, UseOfValue
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.entry_format import EntryFormat
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.servers import ServerSection, ServerType, has_text
from harness_lint.harnesses import answers
from harness_lint.harnesses.codex import access, keys
from harness_lint.harnesses.codex.rules_file import by_decision
from harness_lint.harnesses.shared import (
    DESCRIPTION,
    MODEL,
    NAME,
    NAME_AND_DESCRIPTION,
    STANDARD_SKILL,
)
from harness_lint.manifests.types import AgentManifest
from harness_lint.spec import traits
from harness_lint.spec.dialects import EntryDialect, HookDialect, ServerDialect, Transport, TransportKey
from harness_lint.spec.events import EventKind
from harness_lint.spec.traits import Trait
from harness_lint.syntax.document import PLAIN_TEXT
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import KeyPath, Table, Value, strings, without
from harness_lint.syntax.yaml_document import YAML

EVENTS = {
    "SessionStart": EventKind.SESSION_STARTS,
    "SessionEnd": EventKind.SESSION_ENDS,
    "UserPromptSubmit": EventKind.PROMPT_SENT,
    "PreToolUse": EventKind.BEFORE_TOOL,
    "PostToolUse": EventKind.AFTER_TOOL,
    "PermissionRequest": EventKind.PERMISSION_ASKED,
    "Stop": EventKind.TURN_ENDS,
    "SubagentStart": EventKind.SUBAGENT_STARTS,
    "SubagentStop": EventKind.SUBAGENT_STOPS,
    "PreCompact": EventKind.BEFORE_COMPACTION,
    "PostCompact": EventKind.AFTER_COMPACTION,
    "Interrupt": None,
}
SKILL_CONFIG_PATH = "agents/openai.yaml"


def _classify_server(entry: Table) -> ServerType:
    if has_text(entry, "command") and "url" not in entry:
        return ServerType.STDIO
    return (
        ServerType.STREAMABLE_HTTP
        if has_text(entry, "url") and "command" not in entry
        else ServerType.INVALID
    )


def _passed_by_name(server: Table, at: KeyPath, rest: str, variable: str) -> Table | None:
    """Codex expands nothing, but has keys that take the name of a variable."""
    forwarded, headers = server.get("env_vars", []), server.get("env_http_headers", {})
    has_bearer = "bearer_token_env_var" in server
    match at, rest:
        case ("env", name), "" if name == variable and isinstance(forwarded, list):
            added: Table = {"env_vars": forwarded if name in forwarded else [*forwarded, name]}
        case (("http_headers", "Authorization"), "Bearer ") | (("bearer_token",), "") if not has_bearer:
            added = {"bearer_token_env_var": variable}
        case ("http_headers", str(name)), "" if isinstance(headers, dict) and name not in headers:
            added = {"env_http_headers": headers | {name: variable}}
        case _:
            return None
    return without(server, at) | added


def _named_variables(server: Table) -> Iterator[tuple[str, KeyPath, str, str]]:
    """Yield the variables that a server takes by name. This is the reverse of `_passed_by_name`."""
    forwarded, headers = server.get("env_vars"), server.get("env_http_headers")
    if isinstance(forwarded, list) and all(isinstance(name, str) for name in forwarded):
        yield from (("env_vars", ("env", name), "", name) for name in forwarded)
    if has_text(server, "bearer_token_env_var"):
        yield (
            "bearer_token_env_var",
            ("http_headers", "Authorization"),
            "Bearer ",
            server["bearer_token_env_var"],
        )
    for header in headers if isinstance(headers, dict) else ():
        yield "env_http_headers", ("http_headers", header), "", str(server["env_http_headers"][header])


def _skill_policy(files: Mapping[str, bytes]) -> dict[Trait, str]:
    key = "allow_implicit_invocation"
    is_off = re.search(rf"(?m)^[^#\n]*\b{key}: *false\b".encode(), files.get(SKILL_CONFIG_PATH, b""))
    return {Trait.USER_ONLY: key} if is_off else {}


def _prompts(value: Value) -> bool:
    return any(mode == "prompt" for _, mode in strings(value))


def _file_access(value: object) -> Iterator[tuple[str, Use]]:
    if value in ("deny", "none"):
        yield "", Use.RESTRICTION


ROOT = "$(git rev-parse --show-toplevel)"
_COMPACTION = ("manual", "auto")

HOOKS = HookSection(
    "hooks",
    events=EVENTS,
    handlers=keys.HOOK_HANDLERS,
    group=keys.HOOK_GROUP,
    on_error=keys.DROPS_THE_HOOKS,
    language=None,
    settings=["state"],
    more_script_keys=["commandWindows"],
    dialect=HookDialect(
        keys=(
            traits.timeout("timeout"),
            traits.switch("async", Trait.BACKGROUND),
            traits.plain("statusMessage", Trait.STATUS_MESSAGE),
        ),
        fixed={"type": "command"},
        triggers={
            EventKind.SESSION_STARTS: ("startup", "resume", "clear", "compact"),
            EventKind.BEFORE_COMPACTION: _COMPACTION,
            EventKind.AFTER_COMPACTION: _COMPACTION,
        },
        exact_names=r"[\w|]+",
        aliases_match=True,
        not_in_a_regex=r"\(\?<?[=!]",
        ignores_matcher=("UserPromptSubmit", "Stop"),
        root_pattern=re.escape(ROOT),
        root_is_git_top_level=True,
        leaves_root_when="if the session starts in a subfolder",
        ignored_answers=answers.IN_CLAUDE_CODES_FORMAT,
    ),
)
SERVERS = ServerSection(
    "mcp_servers",
    classify=_classify_server,
    schema=keys.SERVER,
    incompatible_keys=keys.REFUSED_BESIDE,
    refused_names="[^A-Za-z0-9_:@/.-]",
    naming='name it with letters, digits, "_" and "-"',
    headers_key="http_headers",
    plain_keys=[
        "env_vars",
        "bearer_token_env_var",
        "auth",
        access.ENABLED_TOOLS,
        access.DISABLED_TOOLS,
        "default_tools_approval_mode",
    ],
    dialect=ServerDialect(
        transport_keys=(
            TransportKey("command", None, [Transport.STDIO]),
            TransportKey("url", None, [Transport.HTTP]),
        ),
        keys=(
            traits.switch("enabled", Trait.OFF, on=False),
            traits.timeout("tool_timeout_sec"),
            traits.names(access.ENABLED_TOOLS, Trait.ONLY_TOOLS),
            traits.names(access.DISABLED_TOOLS, Trait.EXCEPT_TOOLS),
            traits.restriction("default_tools_approval_mode", _prompts),
            traits.restriction("tools", _prompts),
        ),
        has_cwd=True,
        name_pattern="[A-Za-z0-9_-]+",
        named_variables=_named_variables,
        settings=access.SERVER,
    ),
)
_ACCESS = """approval_policy sandbox_mode sandbox_workspace_write default_permissions permissions web_search
    tools features agents""".split()
PROMPT_KEY = "developer_instructions"
PROMPT_FILE_KEY = "model_instructions_file"
_READINGS: dict[str, UseOfValue] = {
    "notify": Use.ARGV,
    PROMPT_FILE_KEY: Use.PATH,
    "agents.*.config_file": Use.PATH,
    "sandbox_workspace_write.writable_roots": Use.PATH,
    "shell_environment_policy.set": Use.VALUE,
    "permissions.*.filesystem.*": _file_access,
}
_SECRET_ADVICE = (
    "delete it, export NAME, and name that in `env_vars`, `bearer_token_env_var` or `env_http_headers`"
)

CONFIG = ConfigFile(
    syntax=TOML,
    sections=[replace(SERVERS, merges_with_above=True), HOOKS],
    quirks=keys.CONFIG,
    access_keys=_ACCESS,
    settings=access.CONFIG,
    uses=_READINGS,
    passed_by_name=_passed_by_name,
    secret_advice=_SECRET_ADVICE,
    instruction_name_keys=["project_doc_fallback_filenames"],
)
CONFIG_PATH = ".codex/config.toml"
HOOKS_PATH = ".codex/hooks.json"
HOOKS_FILE = ConfigFile(syntax=STRICT_JSON, sections=[HOOKS], quirks=keys.HOOKS)
RULES = ConfigFile(
    syntax=PLAIN_TEXT,
    sections_are_optional=True,
    quirks=keys.RULES,
    settings=access.RULES,
    as_settings=by_decision,
)
SKILL = EntryFile(
    entry=replace(STANDARD_SKILL, dialect=STANDARD_SKILL.dialect._replace(in_supporting_files=_skill_policy)),
    quirks=keys.SKILL,
)
SKILL_CONFIG = ConfigFile(
    syntax=YAML, sections_are_optional=True, quirks=keys.SKILL_CONFIG, settings=access.SKILL_CONFIG
)
_AGENT_KEYS = (
    traits.switch("sandbox_mode", Trait.READ_ONLY, on="read-only", off=["danger-full-access"]),
    traits.restriction(HOOKS.key),
    traits.restriction(SERVERS.key),  # these may also switch off the project's servers
)
AGENT = EntryFile(
    entry=EntryFormat(
        AgentManifest,
        (NAME, DESCRIPTION, MODEL),
        body_keys=[PROMPT_KEY],
        access_keys=(*_ACCESS, SERVERS.key, HOOKS.key),
        settings=access.CONFIG,
        dialect=EntryDialect(_AGENT_KEYS, required=NAME_AND_DESCRIPTION),
    ),
    syntax=TOML,
    sections=[replace(SERVERS, schema=keys.SERVER._replace(on_error=keys.SKIPS_THE_AGENT)), HOOKS],
    quirks=keys.AGENT,
    uses=_READINGS,
    passed_by_name=_passed_by_name,
    secret_advice=_SECRET_ADVICE,
)
