import json

from harness_lint.harnesses.copilot import keys
from tests.real_harnesses import plugin_trials
from tests.real_harnesses import trial as parts
from tests.real_harnesses.sweep import Sweep
from tests.real_harnesses.trial import (
    AGENT_OFFERED,
    INSTRUCTED,
    MARKED,
    NOTES,
    REVIEWER,
    SERVED,
    SERVER_URL,
    Trial,
    markdown,
)

PACKAGES = ["@github/copilot"]
HOOKS, SETTINGS, AGENT = (
    ".github/hooks/checks.json",
    ".github/copilot/settings.json",
    ".github/agents/reviewer.md",
)
CLAUDE_SETTINGS = ".claude/settings.json"
LOCAL, REMOTE = {"command": "serve"}, {"type": "http", "url": SERVER_URL}
FIXTURE_SKILL_LISTED = "Drafts release notes"
SKILL_LISTED = "<name>notes</name>"
_MARK = {"type": "command", "command": "mark"}
_AGENT = f"---\nname: reviewer\ndescription: {AGENT_OFFERED}%s\n---\nDo it.\n"


def hooks(events, path=HOOKS):
    return {path: {"json": {"version": 1, "hooks": events}}}


def servers(entries, path=".mcp.json"):
    return {path: {"json": {"mcpServers": entries}}}


def marked(sign):
    return {"hooks": {"SessionStart": [{"hooks": [_MARK | {"command": f"mark {sign}"}]}]}}


def _beside_a_good_hook(event, group):
    return Trial({CLAUDE_SETTINGS: {"json": {"hooks": marked("")["hooks"] | {event: [group]}}}}, [MARKED])


_FRONTMATTERS = {
    "plain": "description: Drafts notes",
    "a list for a hint": "description: Drafts notes\nargument-hint: [version]",
    "two brackets for a hint": "description: Drafts notes\nargument-hint: [a] [b]",
    "a colon in a value": "description: Drafts notes. Use when: releasing",
    "a long description": "description: Drafts notes" + ". And more" * 110,
    "a key of Claude Code": "description: Drafts notes\nmodel: opus\nallowed-tools: Bash(git add:*), Read",
}

TRIALS = {
    **{
        f"hook: {matcher!r} at {event}": Trial(hooks({event: [_MARK | {"matcher": matcher}]}), [MARKED])
        for event in ("preToolUse", "postToolUse", "PreToolUse", "PostToolUse")
        for matcher in ("*", "", ".*", "bash", "Bash", "Bash|Edit")
    },
    "hook: in a subfolder": Trial(hooks({"agentStop": [_MARK]}, ".github/hooks/a/b.json"), [MARKED]),
    "hook: no list": Trial(hooks({"agentStop": _MARK}), [MARKED]),
    "hook: a wrong event": Trial(hooks({"stop": [_MARK]}), [MARKED]),
    **parts.as_saved(
        HOOKS, json.dumps({"hooks": {"agentStop": [_MARK | {"comment": "Do it"}]}}, indent=2), MARKED
    ),
    **{
        f"Claude Code's settings: {name}": _beside_a_good_hook(event, group)
        for name, (event, group) in {
            "an empty matcher": ("PreToolUse", {"matcher": "", "hooks": [_MARK]}),
            "an empty matcher that is not used": ("Stop", {"matcher": "", "hooks": [_MARK]}),
            "a prompt hook": ("Stop", {"hooks": [{"type": "prompt", "prompt": "Check"}]}),
            "an agent hook": ("Stop", {"hooks": [{"type": "agent", "prompt": "Check"}]}),
            "an http guard": ("PreToolUse", {"hooks": [{"type": "http", "url": SERVER_URL}]}),
        }.items()
    },
    "Claude Code's settings: a comment": Trial(
        {CLAUDE_SETTINGS: "// Ours\n" + json.dumps(marked(""))}, [MARKED]
    ),
    "settings: a comment": Trial({SETTINGS: "// Ours\n" + json.dumps(marked(""))}, [MARKED]),
    "server: of type local": Trial(servers({"a": LOCAL | {"type": "local"}}), [SERVED]),
    "server: in its own file": Trial(servers({"a": LOCAL}, ".github/mcp.json"), [SERVED]),
    "server: in its own file, beside the shared one": Trial(
        servers({"a": LOCAL}, ".github/mcp.json") | servers({}), [SERVED]
    ),
    **parts.variables(lambda value: Trial(servers({"a": LOCAL | {"env": {"GIVEN": value}}}))),
    **{
        f"{path}: {name}": Trial({path: f"---\n{text}\n---\nDo it.\n"}, ["Drafts notes"])
        for path in (".claude/skills/notes/SKILL.md", ".claude/commands/notes.md", ".claude/agents/notes.md")
        for name, text in _FRONTMATTERS.items()
    },
    **{
        f"{path}: no frontmatter": Trial({path: "Drafts notes\n"}, ["Drafts notes"])
        for path in (".claude/skills/notes/SKILL.md", ".claude/commands/notes.md")
    },
    "skill: in a subfolder": Trial({".claude/skills/team/notes/SKILL.md": markdown(NOTES)}, [SKILL_LISTED]),
    **parts.skills(".github/skills", "<location>project</location>"),
    "agent: a tab for an indent": Trial({AGENT: _AGENT % "\ntools:\n\t- read"}, [AGENT_OFFERED]),
    **parts.as_saved(AGENT, markdown(REVIEWER), AGENT_OFFERED),
    **{
        f"instructions: {path}": Trial({path: INSTRUCTED}, [INSTRUCTED])
        for path in ("CLAUDE.md", "GEMINI.md", ".claude/rules/a.md")
    },
    **parts.as_saved(".github/copilot-instructions.md", f"Do it in {INSTRUCTED}.\n", INSTRUCTED),
    **plugin_trials.COPILOT,
}

SWEEPS = {
    **{
        name: Sweep(
            quirks.schema,
            lambda table, _, path=path: {path: {"json": table}},
            "copilot_settings",
            marked,
            unswept=["hooks"],
        )
        for name, path, quirks in (
            ("settings", SETTINGS, keys.SETTINGS),
            ("Claude Code's settings", CLAUDE_SETTINGS, keys.SETTINGS_OF_CLAUDE_CODE),
        )
    },
    "hook file": Sweep(
        keys.HOOKS.schema,
        lambda table, sign: {f".github/hooks/{sign}.json": {"json": table}},
        base=marked,
        together=True,
        unswept=["hooks", "disableAllHooks"],
    ),
    **{
        f"{kind} hook": Sweep(
            keys.HOOK_HANDLERS[kind],
            lambda handler, _, event=event: {SETTINGS: {"json": {"hooks": {event: [handler]}}}},
            "copilot_settings",
            lambda _, kind=kind, base=base: {"type": kind, **base},
        )
        for kind, event, base in (
            ("command", "postToolUse", {"command": "true"}),
            ("http", "postToolUse", {"url": "https://example.com"}),
            ("prompt", "sessionStart", {"prompt": "a"}),
        )
    },
    **{
        f"{name} server": Sweep(
            keys.SERVER._replace(
                keys={key: kind for key, kind in keys.SERVER.keys.items() if key not in others.split()}
            ),
            lambda entry, sign: servers({sign: entry}),
            "copilot_servers",
            lambda _, base=base: base,
            right={"url": SERVER_URL},
        )
        for name, base, others in (
            ("local", LOCAL, "url headers auth oauthClientId oauthPublicClient oauthGrantType"),
            ("remote", REMOTE, "command args env cwd tools timeout disabled oidc filterMapping deferTools"),
        )
    },
    "skill": parts.named_sweep(keys.SKILL.schema, ".github/skills/{}/SKILL.md", "copilot_skills"),
    "command": parts.named_sweep(
        keys.COMMAND_OF_CLAUDE_CODE.schema, ".claude/commands/{}.md", "copilot_skills"
    ),
    "agent": parts.named_sweep(keys.AGENT.schema, ".github/agents/{}.md", "copilot_agents"),
}
