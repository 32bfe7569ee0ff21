"""Plugins that a harness installs from the project, whole and with one fault each."""

import json

from tests.real_harnesses.trial import (
    AGENT_OFFERED,
    INSTRUCTED,
    MARKED,
    NOTES,
    PROMPT_GIVEN,
    REVIEWER,
    SERVED,
    Trial,
    markdown,
    script,
)

_FOLDER = "plugins/shop"
_SKILL = {"skills/notes/SKILL.md": markdown(NOTES)}
_SKILL_ELSEWHERE = {"extra/notes/SKILL.md": markdown(NOTES)}
_SERVERS = {"tracker": {"command": "serve"}}
_SERVER_SCRIPT = {"bin/a.sh": {"text": "#!/bin/sh\nexec serve\n", "executable": True}}
_WITH_A_VARIABLE = {"tracker": {"command": "serve", "env": {"GIVEN": "${SET_BY_THE_USER}"}}}
_GIVEN = "GIVEN=their-value"
_NAMED = {"name": "shop", "version": "1.0.0"}
_NAMED_AS_TEXT = json.dumps(_NAMED)
_BROKEN_MANIFESTS = {
    "a trailing comma": _NAMED_AS_TEXT[:-1] + ",}",
    "a comment": "// Ours\n" + _NAMED_AS_TEXT,
    "a BOM": "\ufeff" + _NAMED_AS_TEXT,
}


def _in_the_plugin(files):
    return {f"{_FOLDER}/{path}": content for path, content in files.items()}


def _json(value):
    return {"json": value}


def _grouped(command, event="SessionStart"):
    return {"hooks": {event: [{"hooks": [{"type": "command", "command": command}]}]}}


def _named(trials):
    return {f"plugin: {name}": trial for name, trial in trials.items()}


def _codex():
    manifest_path, listed = ".codex-plugin/plugin.json", "shop:notes"
    installs = ["codex plugin marketplace add .", "codex plugin add shop@team"]

    def trial(files=_SKILL, sign=listed, entry=None, market=None, **keys):
        plugins = [{"name": "shop", "source": f"./{_FOLDER}"} | (entry or {})]
        marketplace = {"name": "team", "plugins": plugins} | (market or {})
        own = {manifest_path: _json(_NAMED | keys)} | files
        own = _in_the_plugin({path: content for path, content in own.items() if content})
        return Trial(
            {".agents/plugins/marketplace.json": _json(marketplace)} | own, [sign], installs=installs
        )

    def server(entry):
        return trial({".mcp.json": _json({"mcpServers": {"tracker": entry}})} | _SERVER_SCRIPT, SERVED)

    def hook(command, path="hooks/hooks.json"):
        return trial({path: _json(_grouped(command))} | script(), MARKED)

    return {
        "a skill": trial(),
        **{name: trial(_SKILL | {manifest_path: text}) for name, text in _BROKEN_MANIFESTS.items()},
        "no manifest": trial(_SKILL | {manifest_path: None}),
        "only Claude Code's manifest": trial(
            _SKILL | {manifest_path: None, ".claude-plugin/plugin.json": _json(_NAMED)}
        ),
        "another name than its entry": trial(name="store"),
        "a version that is a number": trial(version=1),
        "an unknown key": trial(colour="red"),
        **{
            f"skills at {each}": trial(_SKILL_ELSEWHERE, skills=each)
            for each in ("./extra/", "extra/", "./x")
        },
        "a skill in a category": trial({"skills/team/notes/SKILL.md": markdown(NOTES)}),
        "a skill with no description": trial({"skills/notes/SKILL.md": markdown({"name": "notes"})}),
        "a source with no dot": trial(entry={"source": _FOLDER}),
        "a source in a table": trial(entry={"source": {"source": "local", "path": f"./{_FOLDER}"}}),
        "a source that is missing": trial(entry={"source": "./plugins/store"}),
        "an unknown policy": trial(entry={"policy": {"installation": "ALWAYS"}}),
        "a marketplace with a space in its name": trial(market={"name": "the team"}),
        "a server": server({"command": "serve"}),
        "a variable": trial({}, _GIVEN, mcpServers=_WITH_A_VARIABLE),
        "a variable by its name": trial(
            {}, "ran serve", mcpServers={"tracker": {"command": "serve", "env_vars": ["SET_BY_THE_USER"]}}
        ),
        "servers with no key": trial({".mcp.json": _json(_SERVERS)}, SERVED),
        "servers under mcp_servers": trial({".mcp.json": _json({"mcp_servers": _SERVERS})}, SERVED),
        "servers in the manifest": trial({}, SERVED, mcpServers=_SERVERS),
        "a server's script": server({"command": "sh", "args": ["./bin/a.sh"], "cwd": "."}),
        "a server's script with no cwd": server({"command": "sh", "args": ["./bin/a.sh"]}),
        "a server's script under a variable": server({"command": "sh", "args": ["${PLUGIN_ROOT}/bin/a.sh"]}),
        **{
            f"a hook under {each}": hook(f"${{{each}}}/a.sh")
            for each in ("PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT")
        },
        "a hook's script that is missing": hook("${PLUGIN_ROOT}/b.sh"),
        "a hook with a relative path": hook("./a.sh"),
        "hooks in the plugin's own folder": hook("mark", "hooks.json"),
        "hooks in the manifest": trial({}, MARKED, hooks=_grouped("mark")),
    }


def _gemini():
    manifest_path, listed = "gemini-extension.json", NOTES["description"]
    installs = [f"gemini extensions install {_FOLDER} --consent --skip-settings"]

    def trial(files=_SKILL, sign=listed, prompts=("Hi",), **keys):
        manifest = {key: value for key, value in (_NAMED | keys).items() if value}
        files = _in_the_plugin({manifest_path: _json(manifest)} | files)
        return Trial(files, [sign], prompts, installs=installs)

    def server(argument):
        return trial(_SERVER_SCRIPT, SERVED, mcpServers={"tracker": {"command": "sh", "args": [argument]}})

    def hook(command, event="SessionStart"):
        return trial({"hooks/hooks.json": _json(_grouped(command, event))} | script(), MARKED)

    instructions = f"Count in {INSTRUCTED}.\n"
    return {
        "a skill": trial(),
        **{name: trial(_SKILL | {manifest_path: text}) for name, text in _BROKEN_MANIFESTS.items()},
        "no version": trial(version=None),
        "a version that is a number": trial(version=1),
        "a space in its name": trial(name="the shop"),
        "a skill in a category": trial({"skills/team/notes/SKILL.md": markdown(NOTES)}),
        "a context file": trial({"docs/a.md": instructions}, INSTRUCTED, contextFileName="docs/a.md"),
        "a context file that is missing": trial({"a.md": instructions}, INSTRUCTED, contextFileName="b.md"),
        "a command": trial({"commands/sync.toml": f'prompt = "{PROMPT_GIVEN}"\n'}, PROMPT_GIVEN, ["/sync"]),
        "a command in Markdown": trial({"commands/sync.md": PROMPT_GIVEN}, PROMPT_GIVEN, ["/sync"]),
        "an agent": trial({"agents/reviewer.md": markdown(REVIEWER)}, AGENT_OFFERED),
        "an agent with Claude Code's tools": trial(
            {"agents/reviewer.md": markdown(REVIEWER | {"tools": "Read, Grep"})}, AGENT_OFFERED
        ),
        "a server": server("${extensionPath}${/}bin${/}a.sh"),
        "a server's script that is missing": server("${extensionPath}/bin/b.sh"),
        "a server under Claude Code's variable": server("${CLAUDE_PLUGIN_ROOT}/bin/a.sh"),
        "a variable": trial({}, _GIVEN, mcpServers=_WITH_A_VARIABLE),
        "a variable that it declares": trial(
            {}, _GIVEN, mcpServers=_WITH_A_VARIABLE, settings=[{"name": "A", "envVar": "SET_BY_THE_USER"}]
        ),
        "a hook": hook("${extensionPath}/a.sh"),
        "a hook under Claude Code's variable": hook("${CLAUDE_PLUGIN_ROOT}/a.sh"),
        "a hook on Claude Code's event": hook("mark", "PreToolUse"),
        "hooks in the manifest": trial({}, MARKED, **_grouped("mark")),
    }


def _copilot():
    listed = "<name>notes</name>"
    standard = {"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"}

    def trial(files=_SKILL, sign=listed, at="plugin.json", **keys):
        files = _in_the_plugin({at: _json(_NAMED | keys)} | files)
        return Trial(files, [sign], installs=[f"copilot plugin install ./{_FOLDER}"])

    def listed_in(**keys):
        marketplace = {
            "name": "team",
            "owner": {"name": "A"},
            "plugins": [{"name": "shop", "source": _FOLDER}],
        }
        marketplace = {key: value for key, value in (marketplace | keys).items() if value}
        return Trial(
            trial().files | {".github/plugin/marketplace.json": _json(marketplace)},
            [listed],
            installs=["copilot plugin marketplace add ./", "copilot plugin install shop@team"],
        )

    def hook(command, path="hooks.json"):
        hooks = {"version": 1, "hooks": {"sessionStart": [{"type": "command", "bash": command}]}}
        return trial({path: _json(hooks)} | script(), MARKED, at=".plugin/plugin.json")

    def server(argument):
        config = {"mcpServers": {"tracker": {"command": "sh", "args": [argument]}}}
        return trial({".mcp.json": _json(config)} | _SERVER_SCRIPT, SERVED, at=".plugin/plugin.json")

    return {
        **{
            f"a manifest at {each}": trial(at=each)
            for each in ("plugin.json", ".plugin/plugin.json", ".github/plugin/plugin.json")
        },
        **{name: trial(_SKILL | {"plugin.json": text}) for name, text in _BROKEN_MANIFESTS.items()},
        "a space in its name": trial(name="The Shop"),
        **{f"skills at {each}": trial(_SKILL_ELSEWHERE, skills=each) for each in ("extra/", "./x", "../x")},
        "an agent": trial({"agents/reviewer.agent.md": markdown(REVIEWER)}, AGENT_OFFERED),
        "the standard's manifest": trial(**standard),
        "the standard's manifest with a space in its name": trial(name="The Shop", **standard),
        "the standard's manifest with skills": trial(_SKILL_ELSEWHERE, skills="extra/", **standard),
        "in a marketplace": listed_in(),
        "in a marketplace with no owner": listed_in(owner=None),
        "a source that is missing": listed_in(plugins=[{"name": "shop", "source": "plugins/store"}]),
        "a server": server("${PLUGIN_ROOT}/bin/a.sh"),
        "a server's script that is missing": server("${PLUGIN_ROOT}/bin/b.sh"),
        "servers in the manifest": trial({}, SERVED, mcpServers=_SERVERS),
        "a variable": trial({}, _GIVEN, mcpServers=_WITH_A_VARIABLE),
        "servers in the manifest and in a file": trial(
            {".mcp.json": _json({"mcpServers": {"other": {"command": "mark"}}})}, SERVED, mcpServers=_SERVERS
        ),
        "a hook": hook("${PLUGIN_ROOT}/a.sh"),
        "a hook with a relative path": hook("./a.sh", "hooks/hooks.json"),
        "a hook's script that is missing": hook("./b.sh"),
    }


CODEX, GEMINI, COPILOT = map(_named, (_codex(), _gemini(), _copilot()))
