"""Codex. Reference: developers.openai.com/codex, and `codex-rs/config` in openai/codex."""

from collections.abc import Iterator, Sequence

from harness_lint.harnesses.harness import Harness, Lookup, Moment
from harness_lint.harnesses.shared import AGENTS_MD, DESCRIPTION, MODEL, NAME, STANDARD_SKILL_FILE
from harness_lint.manifests.policy import Grant
from harness_lint.manifests.types import AgentManifest
from harness_lint.primitives.config_file import ConfigFile
from harness_lint.primitives.entry import Entry
from harness_lint.primitives.entry_file import PLAIN_INSTRUCTIONS, EntryFile
from harness_lint.primitives.hooks import HookSection
from harness_lint.primitives.located import Reading, Use
from harness_lint.primitives.permissions import Gap, PermissionFormat, by_provider
from harness_lint.primitives.servers import ServerSection, Verdict, has_text
from harness_lint.primitives.tools import BuiltIn, ToolNames
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import KeyPath, Table, without

EVENTS = {
    "SessionStart": Moment.SESSION_STARTS,
    "SessionEnd": Moment.SESSION_ENDS,
    "UserPromptSubmit": Moment.PROMPT_SENT,
    "PreToolUse": Moment.BEFORE_TOOL,
    "PostToolUse": Moment.AFTER_TOOL,
    "PermissionRequest": Moment.PERMISSION_ASKED,
    "Stop": Moment.TURN_ENDS,
    "SubagentStart": Moment.SUBAGENT_STARTS,
    "SubagentStop": Moment.SUBAGENT_STOPS,
    "PreCompact": Moment.BEFORE_COMPACTION,
    "PostCompact": Moment.AFTER_COMPACTION,
    "Interrupt": None,
}


def _judge_server(entry: Table) -> Verdict:
    if has_text(entry, "command") and "url" not in entry:
        return Verdict.STDIO
    return Verdict.STREAMABLE_HTTP if has_text(entry, "url") and "command" not in entry else Verdict.INVALID


def _passed_by_name(server: Table, keys: KeyPath, rest: str, variable: str) -> Table | None:
    """Codex expands nothing, but has keys that take the name of a variable."""
    forwarded, headers = server.get("env_vars", []), server.get("env_http_headers", {})
    has_bearer = "bearer_token_env_var" in server
    match keys, rest:
        case ("env", name), "" if name == variable and isinstance(forwarded, list):
            added: Table = {"env_vars": forwarded if name in forwarded else [*forwarded, name]}
        case (("http_headers", "Authorization"), "Bearer ") | (("bearer_token",), "") if not has_bearer:
            added = {"bearer_token_env_var": variable}
        case ("http_headers", str(name)), "" if isinstance(headers, dict) and name not in headers:
            added = {"env_http_headers": headers | {name: variable}}
        case _:
            return None
    return without(server, keys) | added


def _file_access(value: object) -> Iterator[tuple[str, Use]]:
    if value in ("deny", "none"):
        yield "", Use.RESTRICTION


_HOOKS = HookSection(
    "hooks", events=EVENTS, language=None, settings=["state"], script_keys=["command", "commandWindows"]
)
_ENABLED_TOOLS, _DISABLED_TOOLS = "enabled_tools", "disabled_tools"
_SERVERS = ServerSection(
    "mcp_servers",
    judge=_judge_server,
    headers_key="http_headers",
    plain_keys=[
        "env_vars",
        "bearer_token_env_var",
        "auth",
        _ENABLED_TOOLS,
        _DISABLED_TOOLS,
        "default_tools_approval_mode",
    ],
)
_READINGS: dict[str, Reading] = {
    "notify": Use.ARGV,
    "model_instructions_file": Use.PATH,
    "agents.*.config_file": Use.PATH,
    "sandbox_workspace_write.writable_roots": Use.PATH,
    "shell_environment_policy.set": Use.VALUE,
    "permissions.*.filesystem.*": _file_access,
}
_SECRET_ADVICE = (
    "delete it, export NAME, and name that in `env_vars`, `bearer_token_env_var` or `env_http_headers`"
)

_CONFIG = ConfigFile(
    syntax=TOML,
    sections=[_SERVERS, _HOOKS],
    readings=_READINGS,
    passed_by_name=_passed_by_name,
    secret_advice=_SECRET_ADVICE,
    instruction_name_keys=["project_doc_fallback_filenames"],
)
_AGENT = EntryFile(
    entry=Entry(AgentManifest, (NAME, DESCRIPTION, MODEL), body_keys=["developer_instructions"]),
    syntax=TOML,
    sections=[_SERVERS, _HOOKS],
    readings=_READINGS,
    passed_by_name=_passed_by_name,
    secret_advice=_SECRET_ADVICE,
)

# The names that a hook's matcher sees. Files are read through the shell.
_TOOLS = ToolNames(
    {
        "Bash": [BuiltIn.SHELL],
        "apply_patch": [BuiltIn.WRITE, BuiltIn.EDIT],
        "spawn_agent": [BuiltIn.DELEGATE],
    },
    of_server="mcp__SERVER__TOOL",
    also_known={
        "Write": [BuiltIn.WRITE, BuiltIn.EDIT],
        "Edit": [BuiltIn.WRITE, BuiltIn.EDIT],
        "Agent": [BuiltIn.DELEGATE],
    },
)

_ALLOWED_WRITE = Gap(
    "`allow` for a tool that writes",
    lambda grant: (grant.disposition, grant.effect) == ("allow", "write"),
    f"it is listed in `{_ENABLED_TOOLS}` with no `approval_mode`, so Codex may still ask",
)


def _tool_tables(grants: Sequence[Grant]) -> Table:
    servers = {}
    for provider, own in by_provider(grants).items():
        enabled = [grant for grant in own if grant.disposition != "deny"]
        denied = [grant.tool for grant in own if grant.disposition == "deny"]
        servers[provider] = {
            _ENABLED_TOOLS: [grant.tool for grant in enabled],
            **({_DISABLED_TOOLS: denied} if denied else {}),
            "tools": {
                grant.tool: {"approval_mode": "prompt" if grant.disposition == "ask" else "approve"}
                for grant in enabled
                if not _ALLOWED_WRITE.holds(grant)
            },
        }
    return {_SERVERS.key: servers}


HARNESS = Harness(
    id="codex",
    title="Codex",
    events=EVENTS,
    root_in_hooks='"$(git rev-parse --show-toplevel)"',
    tools=_TOOLS,
    permissions=PermissionFormat(".codex/permissions.ROLE.toml", TOML, _tool_tables, [_ALLOWED_WRITE]),
    lookups=(
        Lookup(".agents/skills/<name>/SKILL.md", STANDARD_SKILL_FILE, borrowed=True),
        Lookup(".codex/skills/<name>/SKILL.md", STANDARD_SKILL_FILE),
        Lookup(".codex/agents/<name>.toml", _AGENT),
        Lookup(".codex/config.toml", _CONFIG),
        Lookup(".codex/hooks.json", ConfigFile(syntax=STRICT_JSON, sections=[_HOOKS])),
        Lookup("AGENTS.override.md", PLAIN_INSTRUCTIONS),
        AGENTS_MD,
    ),
)
