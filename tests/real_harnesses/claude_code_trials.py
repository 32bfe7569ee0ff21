import json

from harness_lint.harnesses.claude_code import keys, plugin_keys
from harness_lint.harnesses.claude_code.formats import EVENTS
from tests.real_harnesses import trial as parts
from tests.real_harnesses.sweep import Sweep, as_declared
from tests.real_harnesses.trial import (
    AGENT_OFFERED,
    INSTRUCTED,
    MARKED,
    REVIEWER,
    SERVED,
    SERVER_URL,
    Trial,
    markdown,
)

PACKAGES = ["@anthropic-ai/claude-code"]
SETTINGS, SERVERS, AGENT = ".claude/settings.json", ".mcp.json", ".claude/agents/reviewer.md"
LOCAL, REMOTE = {"command": "serve"}, {"type": "http", "url": SERVER_URL}
WITHHELD = ["The purge tool"]
"""Claude Code offers a tool that the policy does not list, and asks before it runs it."""
FIXTURE_SKILL_LISTED = "Drafts release notes"
SKILL_LISTED = "- notes"
_HANDLERS = {
    "command": {"command": "true"},
    "http": {"url": SERVER_URL},
    "mcp_tool": {"server": "a", "tool": "a"},
    "prompt": {"prompt": "a"},
    "agent": {"prompt": "a"},
}
_MARK = {"type": "command", "command": "mark"}


def settings(table):
    return {SETTINGS: {"json": table}}


def marked(sign, **events):
    """Settings whose hook shows that the file is loaded."""
    return {"hooks": {"SessionStart": [{"hooks": [_MARK | {"command": f"mark {sign}"}]}], **events}}


def server(entry, name="tracker"):
    return Trial({SERVERS: {"json": {"mcpServers": {name: entry}}}}, [SERVED])


def with_permissions(text):
    return server(LOCAL).files | {SETTINGS: text}


def _at_a_guard(kind):
    return Sweep(
        keys.HOOK_HANDLERS[kind],
        lambda handler, sign: settings(marked(sign, PreToolUse=[{"hooks": [handler]}])),
        "claude_code_start",
        lambda _: {"type": kind, **_HANDLERS[kind]},
        unswept=["type"],  # the trials have it
    )


_MARKED = json.dumps({"model": "Do it", **marked("")}, indent=2) + "\n"
_AGENT = f"---\nname: reviewer\ndescription: {AGENT_OFFERED}%s\n---\nDo it.\n"


def _guard(answer):
    """A guard that answers so. The shell command runs, and is marked, only if it lets that pass."""
    guard, after = ([{"hooks": [_MARK | {"command": each}]}] for each in (answer, "mark"))
    return Trial(settings({"hooks": {"PreToolUse": guard, "PostToolUse": after}}), unwanted=[MARKED])


_DENY = {"permissionDecision": "deny"}
_ANSWERS = {
    "a decision at the top": _DENY,
    "no event": {"hookSpecificOutput": _DENY},
    "another event": {"hookSpecificOutput": _DENY | {"hookEventName": "Stop"}},
    "its event": {"hookSpecificOutput": _DENY | {"hookEventName": "PreToolUse"}},
    "deny": {"decision": "deny"},
    "block": {"decision": "block"},
}
TRIALS = {
    **{f"guard: {name}": _guard(f"echo '{json.dumps(each)}'") for name, each in _ANSWERS.items()},
    **{f"guard: exit {status}": _guard(f"echo Blocked >&2; exit {status}") for status in (1, 2)},
    "settings: a comment": Trial({SETTINGS: "// Ours\n" + _MARKED}, [MARKED]),
    "settings: a trailing comma": Trial({SETTINGS: _MARKED.replace("\n}", ",\n}")}, [MARKED]),
    "settings: a guard outside the hooks": Trial(
        settings(marked("") | {"PreToolUse": [{"hooks": [_MARK]}]}), [MARKED]
    ),
    **parts.as_saved(SETTINGS, _MARKED, MARKED),
    **{
        f"hook: a wrong value at {event}": Trial(
            settings(marked("", **{event: [{"hooks": [_MARK | {"command": "true", "async": "yes"}]}]})),
            [MARKED],
            loses_a_part=True,
        )
        for event in EVENTS
        if event != "SessionStart"
    },
    **parts.nested_hooks(
        lambda events: settings({"hooks": events}), "PreToolUse", "Bash", '"$CLAUDE_PROJECT_DIR"'
    ),
    "server: http": server(REMOTE),
    "server: a URL with no type": server({"url": SERVER_URL}),
    "server: a command and a URL": server(LOCAL | {"url": SERVER_URL, "headers": 1}),
    "server: a command and a URL, of type http": server(REMOTE | LOCAL),
    "server: of type local": server(LOCAL | {"type": "local"}),
    "server: a whole line for a command": server({"command": "serve --stdio"}),
    "server: a reserved name": server(LOCAL, "workspace"),
    **parts.variables(lambda value: server(LOCAL | {"env": {"GIVEN": value}})),
    "agent: a colon in a value": Trial({AGENT: _AGENT % ": use it"}, [AGENT_OFFERED]),
    "agent: the main one": Trial(
        {AGENT: markdown(REVIEWER, INSTRUCTED), **settings({"agent": "reviewer"})}, [INSTRUCTED]
    ),
    **parts.as_saved(AGENT, _AGENT % "", AGENT_OFFERED),
    **parts.skills(".claude/skills", SKILL_LISTED, lists_a_broken_one=True),
    **parts.as_saved("CLAUDE.md", f"Do it in {INSTRUCTED}.\n", INSTRUCTED),
    "instructions: AGENTS.md in its folder": Trial({".claude/AGENTS.md": INSTRUCTED}, [INSTRUCTED]),
}
del TRIALS["hook: type prompt"]  # it works here, and leaves no mark

SWEEPS = {
    "settings": Sweep(
        as_declared(keys.SETTINGS_TABLE),
        lambda table, _: settings(table),
        "claude_code_start",
        marked,
        unswept=["hooks", "disableAllHooks"],
    ),
    "disableAllHooks": Sweep(
        keys.SETTINGS.schema._replace(keys={"disableAllHooks": keys.SETTINGS.schema.keys["disableAllHooks"]}),
        lambda table, sign: settings(table | {"language": sign}),
    ),
    **{f"{kind} hook": _at_a_guard(kind) for kind in _HANDLERS},
    **{
        f"{name} server": Sweep(
            keys.SERVER._replace(keys={key: keys.SERVER.keys[key] for key in own.split()}),
            lambda entry, sign: {SERVERS: {"json": {"mcpServers": {sign: entry}}}},
            "claude_code_lists",
            lambda _, base=base: base,
            right={"url": SERVER_URL},
        )
        for name, base, own in (
            ("local", LOCAL, "command args env timeout alwaysLoad cwd"),
            ("remote", REMOTE, "type url headers headersHelper oauth"),
        )
    },
    "skill": parts.named_sweep(
        keys.SKILL.schema, ".claude/skills/{}/SKILL.md", "claude_code_lists", unswept=["paths.*", "hooks"]
    ),
    "agent": parts.named_sweep(
        keys.AGENT.schema, ".claude/agents/{}.md", "claude_code_lists", unswept=["hooks", "mcpServers"]
    ),
    "plugin": Sweep(
        plugin_keys.MANIFEST.schema._replace(
            keys=as_declared(plugin_keys.PLUGIN_TABLE).keys.with_keys(
                plugin_keys.MANIFEST.schema.keys.by_hand
            )
        ),
        lambda manifest, sign: {
            f"{sign}/.claude-plugin/plugin.json": {"json": manifest},
            f"{sign}/hooks/hooks.json": {"json": marked(sign)},
            f"{sign}/a/SKILL.md": markdown(parts.NOTES),
            f"{sign}/a.md": markdown(REVIEWER),
            f"{sign}/a.json": "{}",
        },
        "claude_code_plugins",
        lambda sign: {"name": sign},
        right={r".*/extensionToLanguage": {".a": "a"}, "defaultEnabled": True},
        # A plugin waits for its dependencies, and a bad inline hook costs only that hook.
        unswept=["dependencies.*", "hooks", r".*/extensionToLanguage/\*"],
    ),
}
