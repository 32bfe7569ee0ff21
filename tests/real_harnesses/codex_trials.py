import json

from harness_lint.harnesses.codex import keys
from tests.real_harnesses import plugin_trials
from tests.real_harnesses import trial as parts
from tests.real_harnesses.sweep import Sweep, as_declared
from tests.real_harnesses.trial import (
    AGENT_OFFERED,
    INSTRUCTED,
    MARKED,
    NOTES,
    REVIEWER,
    SERVED,
    SERVER_URL,
    SKILL_LISTED,
    Trial,
    markdown,
)
from tests.support.trees import as_toml

PACKAGES = ["@openai/codex"]
CONFIG, HOOKS, AGENT = ".codex/config.toml", ".codex/hooks.json", ".codex/agents/reviewer.toml"
LOCAL, REMOTE = {"command": "serve"}, {"url": SERVER_URL}
HANDLER = {"type": "command", "command": "mark"}
WHOLE_AGENT = REVIEWER | {"developer_instructions": "Do it."}


def config(table):
    return Trial({CONFIG: as_toml(table)})


def server(entry, name="tracker"):
    return Trial({CONFIG: as_toml({"mcp_servers": {name: entry}})}, [SERVED])


def agent(table):
    return Trial({AGENT: as_toml(table)}, [AGENT_OFFERED])


def hooks(events, **more):
    return {HOOKS: {"json": {"hooks": events, **more}}}


def handler(table, **more):
    return Trial(hooks({"Stop": [{"hooks": [table]}]}, **more), [MARKED])


def in_config(events):
    return Trial({CONFIG: as_toml({"hooks": events})}, [MARKED])


def with_permissions(text):
    """Merged into the server's table, as the docs say."""
    header = "[mcp_servers.tracker]\n"
    return {CONFIG: text.replace(header, header + as_toml(LOCAL))}


_EXAMPLES = {
    "args": ["a"],
    "env": {"A": "a"},
    "env_vars": ["A"],
    "oauth": {},
    "auth": "oauth",
    "url": SERVER_URL,
}
_EXAMPLES |= dict.fromkeys(("http_headers", "env_http_headers"), _EXAMPLES["env"])
_AS_THE_USER = ["with Bearer their-value"]
_OWN_KEYS_OF_AN_AGENT = (
    "name description developer_instructions nickname_candidates model sandbox_mode".split()
)
_RULES = (
    'prefix_rule(["git"], "allow")',
    'prefix_rule(pattern=["git", ["pull", "push"]], decision="prompt", match=["git push -f"])',
    'prefix_rule(pattern=["git", ["pull", "push"]], match=["git log"])',
    'prefix_rule(pattern=["git"], not_match=[["git", "log"]])',
    'prefix_rule(pattern=["git"], decision="deny")',
    'prefix_rule(pattern=["git"], decision=allow)',
    'prefix_rule(pattern=["git"], justification="")',
    'prefix_rule(pattern=["git"], reason="Safe")',
    'prefix_rule(pattern="git")',
    'prefix_rule(pattern=("git", "log"))',
    'prefix_rule(pattern=["git", []])',
    "prefix_rule(pattern=[])",
    'prefix_rule(decision="allow")',
    'prefix_rule(pattern=["git"]',
    'allow("git")',
    'for each in ["git", "ls"]:\n    prefix_rule(pattern=[each])',
    'host_executable(name="git", paths=["/usr/bin/git"])',
    'network_rule(host="example.com", protocol="https", decision="deny")',
    '\ufeffprefix_rule(pattern=["git"])',
)

TRIALS = {
    "config: no TOML": Trial({CONFIG: "model = a\n"}),
    "config: a key twice": Trial({CONFIG: 'model = "a"\nmodel = "b"\n'}),
    "config: a key below a header": Trial({CONFIG: '[features]\nmodel = "a"\n'}),
    "config: an inline table of several lines": Trial(
        {CONFIG: 'mcp_servers.a = {\n  command = "serve",\n}\n'}, [SERVED]
    ),
    "config: a prompt file that is missing": config({"model_instructions_file": "a.md"}),
    "config: an agent's file that is missing": Trial(
        {CONFIG: as_toml({"agents": {"reviewer": {"description": AGENT_OFFERED, "config_file": "a.toml"}}})},
        [AGENT_OFFERED],
    ),
    **parts.as_saved(CONFIG, '# Do it\n[mcp_servers.a]\ncommand = "serve"\n', SERVED),
    **{
        f"server: {key} beside {route}": server(entry | {key: _EXAMPLES.get(key, "A")})
        for route, entry in (("command", LOCAL), ("url", REMOTE))
        for key in keys.REFUSED_BESIDE[route]
    },
    **{f"server: named {name}": server(LOCAL, name) for name in ("a b", "a.b", "@a/b")},
    "server: empty": server({}),
    "server: a whole line for a command": server({"command": "serve --stdio"}),
    "server: a URL with no scheme": server({"url": SERVER_URL.removeprefix("http://")}),
    **parts.variables(lambda value: server(LOCAL | {"env": {"GIVEN": value}})),
    **{
        f"variable: named as {name}": server(REMOTE | {"bearer_token_env_var": name})._replace(
            signs=_AS_THE_USER
        )
        for name in ("SET_BY_THE_USER", "$SET_BY_THE_USER")
    },
    **parts.nested_hooks(hooks, "PreToolUse", "Bash", '"$(git rev-parse --show-toplevel)"'),
    "hooks: a schema": handler(HANDLER, **{"$schema": "https://example.com/a.json"}),
    "hooks: a description": handler(HANDLER, description="Checks"),
    "hooks: a comment": Trial(
        {HOOKS: "// Checks\n" + json.dumps({"hooks": {"Stop": [{"hooks": [HANDLER]}]}})}, [MARKED]
    ),
    "hooks in the config: whole": in_config({"Stop": [{"hooks": [HANDLER]}]}),
    "hooks in the config: no type": in_config({"Stop": [{"hooks": [{"command": "mark"}]}]}),
    "hooks in the config: no group": in_config({"Stop": [HANDLER]}),
    "hooks in the config: a wrong event": in_config({"stop": [{"hooks": [HANDLER]}]}),
    **parts.as_saved(
        HOOKS,
        json.dumps({"description": "Do it", "hooks": {"Stop": [{"hooks": [HANDLER]}]}}, indent=2) + "\n",
        MARKED,
    ),
    **parts.as_saved(AGENT, as_toml(WHOLE_AGENT), AGENT_OFFERED),
    **parts.skills(".agents/skills"),
    "skill: in a subfolder": Trial({f".agents/skills/team/{SKILL_LISTED}": markdown(NOTES)}, [SKILL_LISTED]),
    "agent: in a subfolder": Trial(
        {".codex/agents/team/reviewer.toml": as_toml(WHOLE_AGENT)}, [AGENT_OFFERED]
    ),
    "agent: a server with no transport": agent(WHOLE_AGENT | {"mcp_servers": {"a": {"enabled": False}}}),
    "server: only switched off": config({"mcp_servers": {"a": {"enabled": False}}}),
    **{f"rules: {text}": Trial({".codex/rules/a.rules": text}) for text in _RULES},
    **parts.as_saved("AGENTS.md", f"Do it in {INSTRUCTED}.\n", INSTRUCTED),
    "instructions: past the limit": Trial(
        {"AGENTS.md": "Be brief.\n" * 3300 + INSTRUCTED, CONFIG: ""}, [INSTRUCTED]
    ),
    **plugin_trials.CODEX,
}

_HEADER_ACTION = {"strip_request_headers": ["a"]}
SWEEPS = {
    "config": Sweep(
        as_declared(keys.CONFIG_TABLE),
        lambda table, _: config(table).files,
        "codex_config",
        has_null=False,
        right={
            r"mcp_servers/\*/url": SERVER_URL,
            r".*/mitm": {"actions": {"a": _HEADER_ACTION}},
            r".*/mitm/actions/\*": _HEADER_ACTION,
            r".*/inject_request_headers/\[\]": {"name": "a", "secret_env_var": "A"},
        },
        unswept=["hooks", r"agents/\*/config_file"],  # the trials have these
    ),
    "hook": Sweep(
        keys.HOOK_HANDLERS["command"],
        lambda table, sign: hooks({"Stop": [{"hooks": [table, HANDLER | {"command": f"mark {sign}"}]}]}),
        base=lambda _: HANDLER,
    ),
    "agent": parts.named_sweep(
        keys.AGENT.schema._replace(keys={key: keys.AGENT.schema.keys[key] for key in _OWN_KEYS_OF_AN_AGENT}),
        ".codex/agents/{}.toml",
        write=as_toml,
        base=lambda sign: WHOLE_AGENT | {"name": sign, "description": f"The {sign}"},
        has_null=False,
    ),
    "skill": parts.named_sweep(keys.SKILL.schema, ".agents/skills/{}/SKILL.md"),
}
