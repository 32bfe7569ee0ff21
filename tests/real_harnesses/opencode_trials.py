import json

from harness_lint.harnesses.opencode import keys
from tests.real_harnesses import trial as parts
from tests.real_harnesses.sweep import Sweep, as_declared
from tests.real_harnesses.trial import (
    AGENT_OFFERED,
    INSTRUCTED,
    PROMPT_GIVEN,
    SERVED,
    SERVER_URL,
    Trial,
    markdown,
)

PACKAGES = ["opencode-ai", "@opencode/cli"]
"""Versions 1 and 2."""
CONFIG, AGENT, COMMAND = "opencode.json", ".opencode/agents/reviewer.md", ".opencode/commands/sync.md"
LOCAL, REMOTE = {"type": "local", "command": ["serve"]}, {"type": "remote", "url": SERVER_URL}
SUBAGENT = {"description": AGENT_OFFERED, "mode": "subagent"}
_SERVERS = f'"mcp": {{"a": {json.dumps(LOCAL)}}}'
_AGENT = f"---\nmode: subagent\ndescription: {AGENT_OFFERED}%s\n---\nDo it.\n"


def config(table, *signs, **more):
    return Trial({CONFIG: {"json": table}, **more}, signs)


def server(entry):
    return config({"mcp": {"tracker": entry}}, SERVED)


def agent(table):
    """Only a subagent is offered to the model."""
    return Trial({AGENT: markdown(table)}, [] if table["mode"] == "primary" else [AGENT_OFFERED])


def command(table):
    return Trial({COMMAND: markdown(table, PROMPT_GIVEN)}, [PROMPT_GIVEN], ["/sync now"])


def with_permissions(text):
    return config(json.loads(text) | {"mcp": {"tracker": LOCAL}}).files


TRIALS = {
    "config: a comment and a trailing comma": Trial({CONFIG: f"// Ours\n{{{_SERVERS},}}"}, [SERVED]),
    "config: a comment that never closes": Trial({CONFIG: f"{{{_SERVERS}}} /*"}, [SERVED]),
    "config: a key twice": Trial({CONFIG: f'{{{_SERVERS}, "mcp": {{}}}}'}, [SERVED]),
    "config: mcpServers": config({"mcpServers": {"a": {"command": "serve"}}}, SERVED),
    "config: instructions": config({"instructions": ["docs/a.md"]}, INSTRUCTED, **{"docs/a.md": INSTRUCTED}),
    "config: instructions that are missing": config({"instructions": ["docs/a.md"]}, INSTRUCTED),
    "config: a file that is missing": config({"username": "{file:./a.txt}"}),
    **parts.as_saved(CONFIG, json.dumps({"username": "Do it", "mcp": {"a": LOCAL}}, indent=2) + "\n", SERVED),
    "server: no type": server({"command": ["serve"]}),
    "server: a whole line for a command": server(LOCAL | {"command": ["serve --stdio"]}),
    "server: a URL with no scheme": server(REMOTE | {"url": SERVER_URL.removeprefix("http://")}),
    "server: in the spelling of version 2": config({"mcp": {"servers": {"a": LOCAL}}}, SERVED),
    **parts.variables(lambda value: server(LOCAL | {"environment": {"GIVEN": value}})),
    "agent: null": agent(SUBAGENT | {"model": None}),
    "agent: a colon in a value": Trial({AGENT: _AGENT % ": use it"}, [AGENT_OFFERED]),
    "agent: a tab for an indent": Trial({AGENT: _AGENT % "\ntools:\n\twrite: false"}, [AGENT_OFFERED]),
    "agent in the config: a list for a prompt": config({"agent": {"a": {"prompt": ["a"]}}}),
    "config: permissions in the shape of permission": config({"permissions": {"edit": "deny"}}),
    "agent: a key twice": Trial({AGENT: _AGENT % "\nmode: subagent"}, [AGENT_OFFERED]),
    **parts.as_saved(AGENT, _AGENT % "", AGENT_OFFERED),
    **parts.skills(".opencode/skills"),
    "skill: in a folder that the config lists": config(
        {"skills": {"paths": ["tools"]}},
        parts.SKILL_LISTED,
        **{f"tools/a/{parts.SKILL_LISTED}": markdown(parts.NOTES)},
    ),
    "instructions: CONTEXT.md": Trial({"CONTEXT.md": INSTRUCTED}, [INSTRUCTED]),
    **parts.as_saved("AGENTS.md", f"Do it in {INSTRUCTED}.\n", INSTRUCTED),
}

SWEEPS = {
    "config": Sweep(
        as_declared(keys.CONFIG_TABLE),
        lambda table, _: (
            config(table, a=INSTRUCTED).files if "instructions" in table else config(table).files
        ),
        "opencode_config",
        right={"mcp/.*/url": SERVER_URL},
        unswept=["mcp/.*<enabled>/zebra"],
    ),
    "agent": Sweep(
        as_declared(keys.CONFIG_TABLE, "agent/*"),
        lambda table, _: {AGENT: markdown(table)},
        "opencode_config",
    ),
    "command": Sweep(
        as_declared(keys.CONFIG_TABLE, "command/*"), lambda table, _: command(table).files, "opencode_config"
    ),
    "skill": parts.named_sweep(keys.SKILL.schema, ".opencode/skills/{}/SKILL.md"),
}
