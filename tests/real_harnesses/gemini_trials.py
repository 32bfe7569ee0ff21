import json

from harness_lint.harnesses.gemini import keys
from tests.real_harnesses import plugin_trials
from tests.real_harnesses import trial as parts
from tests.real_harnesses.sweep import Sweep, as_declared
from tests.real_harnesses.trial import (
    AGENT_OFFERED,
    INSTRUCTED,
    PROMPT_GIVEN,
    REVIEWER,
    SERVED,
    SERVER_URL,
    Trial,
    markdown,
)
from tests.support.trees import as_toml

PACKAGES = ["@google/gemini-cli"]
SETTINGS, AGENT, COMMAND = ".gemini/settings.json", ".gemini/agents/reviewer.md", ".gemini/commands/sync.toml"
LOCAL = {"command": "serve"}
_SERVERS = '"mcpServers": {"a": {"command": "serve"}}'
_AGENT = f"---\nname: reviewer\ndescription: {AGENT_OFFERED}%s\n---\nDo it.\n"


def settings(table):
    return {SETTINGS: {"json": table}}


def server(entry):
    return Trial(settings({"mcpServers": {"tracker": entry}}), [SERVED])


def agent(table):
    return Trial({AGENT: markdown(table)}, [AGENT_OFFERED])


def command(table):
    return Trial({COMMAND: as_toml(table)}, [PROMPT_GIVEN], ["/sync"])


def instructions(text, **more):
    return Trial({"GEMINI.md": text, "docs/a.md": INSTRUCTED, **more}, [INSTRUCTED])


def with_permissions(text):
    """In the home folder, as the docs say."""
    return server(LOCAL).files | {"home/.gemini/policies/guest.toml": text}


_OTHER_NAME = settings({"context": {"fileName": "AGENTS.md"}})

TRIALS = {
    "settings: a comment": Trial({SETTINGS: f"// Ours\n{{{_SERVERS}}}"}, [SERVED]),
    "settings: a trailing comma": Trial({SETTINGS: f"{{{_SERVERS},}}"}, [SERVED]),
    "settings: a list": Trial({SETTINGS: f"[{{{_SERVERS}}}]"}, [SERVED]),
    "settings: a key twice": Trial({SETTINGS: f'{{{_SERVERS}, "mcpServers": {{}}}}'}, [SERVED]),
    "settings: a model that is a string": Trial(
        settings({"model": "a", "mcpServers": {"a": LOCAL}}), [SERVED]
    ),
    **parts.as_saved(
        SETTINGS,
        json.dumps({"mcpServers": {"a": LOCAL | {"description": "Do it"}}}, indent=2, ensure_ascii=False)
        + "\n",
        SERVED,
    ),
    "server: httpUrl": server({"httpUrl": SERVER_URL}),
    "server: url": server({"url": SERVER_URL}),
    "server: url of type http": server({"url": SERVER_URL, "type": "http"}),
    "server: url of type streamable-http": server({"url": SERVER_URL, "type": "streamable-http"}),
    "server: a URL with no scheme": server({"url": SERVER_URL.removeprefix("http://")}),
    "server: url of type stdio": server({"url": SERVER_URL, "type": "stdio"}),
    "server: command of type local": server(LOCAL | {"type": "local"}),
    "server: command of type http": server(LOCAL | {"type": "http"}),
    "server: serverUrl": server({"serverUrl": SERVER_URL}),
    "server: empty": server({}),
    "server: a whole line for a command": server({"command": "serve --stdio"}),
    "server: a list for a command": server({"command": ["serve", "--stdio"]}),
    "server: a string for args": server(LOCAL | {"args": "--stdio"}),
    **parts.variables(lambda value: server(LOCAL | {"env": {"GIVEN": value}})),
    **parts.nested_hooks(
        lambda events: settings({"hooks": events}), "BeforeTool", "run_shell_command", "$GEMINI_PROJECT_DIR"
    ),
    **{
        f"agent: the tool {name}": agent(REVIEWER | {"tools": [name]})
        for name in ("Read", "read_file", "*", "mcp_a_b", "list_background_processes", "search_file_content")
    },
    "agent: null": agent(REVIEWER | {"model": None}),
    "agent: a colon in a value": Trial({AGENT: _AGENT % ": use it"}, [AGENT_OFFERED]),
    "agent: a tab for an indent": Trial({AGENT: _AGENT % "\ntools:\n\t- read_file"}, [AGENT_OFFERED]),
    "agent: a key twice": Trial({AGENT: _AGENT % "\nname: reviewer"}, [AGENT_OFFERED]),
    **parts.as_saved(AGENT, _AGENT % "", AGENT_OFFERED),
    "command: a bad escape": Trial({COMMAND: f'prompt = "{PROMPT_GIVEN} \\d"'}, [PROMPT_GIVEN], ["/sync"]),
    "command: an escape of TOML 1.1": Trial(
        {COMMAND: f'prompt = "{PROMPT_GIVEN} \\e"'}, [PROMPT_GIVEN], ["/sync"]
    ),
    **parts.as_saved(COMMAND, f'# Do it\nprompt = "{PROMPT_GIVEN}"\n', PROMPT_GIVEN, ["/sync"]),
    **parts.skills(".gemini/skills"),
    **parts.as_saved("GEMINI.md", f"Do it in {INSTRUCTED}.\n", INSTRUCTED),
    "instructions: an import": instructions("@docs/a.md\n"),
    "instructions: an import that is missing": instructions("@docs/b.md\n"),
    "instructions: another name": Trial({"AGENTS.md": INSTRUCTED, **_OTHER_NAME}, [INSTRUCTED]),
    "instructions: its own name beside another": instructions(INSTRUCTED, **_OTHER_NAME),
    **plugin_trials.GEMINI,
}

# Gemini CLI gives the model a list of the project's files, so a path holds only the number of the sign.
_AGENT_PATH = ".gemini/agents/{number}.md"
SWEEPS = {
    "settings": Sweep(
        as_declared(keys.SETTINGS_TABLE),
        lambda table, _: settings(table),
        "gemini_settings",
        right={r"mcpServers/\*": LOCAL, r"mcpServers/\*/(url|httpUrl)": SERVER_URL},
        unswept=["hooks"],
    ),
    "hook": Sweep(
        keys.HOOK_HANDLERS["command"],
        lambda table, _: settings({"hooks": {"BeforeTool": [{"hooks": [table]}]}}),
        "gemini_settings",
        lambda _: {"type": "command", "command": "mark"},
        # These pass the check of the settings, and cost only the hook. The trials have them.
        unswept=["type", "command"],
    ),
    "agent": parts.named_sweep(keys.AGENT.schema, _AGENT_PATH, right={r"tools/\[\]": "glob"}),
    "agent's server": Sweep(
        keys.SERVER_OF_AN_AGENT,
        lambda entry, sign: {
            parts.path_for(_AGENT_PATH, sign): markdown(
                {"name": sign, "description": "A", "mcp_servers": {"a": entry}}
            )
        },
        base=lambda _: LOCAL,
        together=True,
    ),
    "skill": parts.named_sweep(keys.SKILL.schema, ".gemini/skills/{number}/SKILL.md"),
    "command": Sweep(
        keys.COMMAND.schema,
        lambda table, sign: {COMMAND: as_toml(table)},
        "gemini_command",
        lambda _: {"prompt": "Do it"},
        has_null=False,
    ),
}
