"""Projects that are made to be slow to lint."""

import json
from collections.abc import Callable, Mapping
from typing import TypeAlias

Project: TypeAlias = Mapping[str, str | int]
"""Each file's text, or only its size."""
Maker: TypeAlias = Callable[[int], Project]
"""Makes a project at one in so many parts of its full size."""

_LINE = (8 << 20) - 1000
_SKILL = ".claude/skills/a/SKILL.md"
_SETTINGS = ".claude/settings.json"
_TOML = ".codex/config.toml"
_HEAD = "---\nname: a\ndescription: A\n"
_HOOK = '{"hooks":{"PreToolUse":[{"matcher":"%s","hooks":[{"type":"command","command":"%s"}]}]}}'
_KIRO_HOOKS, _HOOK_SETS, _YAML = (
    ".kiro/hooks/a.json",
    ".agents/hooks.json",
    ".agents/skills/a/agents/openai.yaml",
)
_RECORD, _PIN = ".harness-lint/sync/a.toml", ".harness-lint/pins/claude-code.context.md"
_CODEX_SKILL = {".agents/skills/a/SKILL.md": _HEAD + "---\n"}
_TOKEN = "ghp" + "_{0:06}aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vWx"


def _line(path: str, frame: str, piece: str) -> Maker:
    """One line of 8 MiB: the piece over and over, in place of the frame's `%s`."""
    return lambda parts: {path: frame % (piece * (_LINE // parts // len(piece.encode())))}


def _setting(path: str, frame: str, piece: str) -> Maker:
    """The same, for a string that may have only 128 KiB."""
    return lambda parts: {path: frame % (piece * (((128 << 10) - 100) // parts // len(piece)))}


def _many(path: str, frame: str, item: str, joint: str = "\n", count: int = 50_000) -> Maker:
    """Items, each with its number in place of `{0}`."""
    return lambda parts: {path: frame % joint.join(map(item.format, range(count // parts)))}


def _files(path: str, text: str, count: int = 5_000) -> Maker:
    return lambda parts: {path.format(n): text.replace("{0}", str(n)) for n in range(count // parts)}


def _with_file(make: Maker) -> Maker:
    """Add a file with a long name, for a glob to be tried on."""
    return lambda parts: {**make(parts), "a" * 200 + ".md": "A\n"}


def _beside(files: Project, make: Maker) -> Maker:
    return lambda parts: {**files, **make(parts)}


def _guard(frame: str, piece: str) -> Maker:
    """A hook's script of the greatest size that is still read as code."""
    return lambda parts: {**_setting("a.sh", frame, piece)(parts), _SETTINGS: _HOOK % ("", "sh a.sh")}


def _imported_files(parts: int) -> Project:
    """Each of 5,000 files is imported from the root, and imports the next."""
    names = [f"{number}.md" for number in range(5_000 // parts)]
    files = {name: f"@{number + 1}.md\n" for number, name in enumerate(names)}
    return files | {"CLAUDE.md": "".join(f"@{name}\n" for name in names)}


def _multiplying_aliases() -> str:
    levels = (f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 9)}]\n" for n in range(30))
    return f"{_HEAD}k0: &k0 [a]\n{''.join(levels)}---\n"


PAST_THE_LIMITS: dict[str, Callable[[], Project]] = {
    "instructions of 2 GB": lambda: {"CLAUDE.md": 2 << 30, "AGENTS.md": "A\n", ".codex/config.toml": ""},
    "a config of 2 GB": lambda: {".mcp.json": 2 << 30},
    "a skill of 2 GB, twice": lambda: {_SKILL: 2 << 30, ".agents/skills/a/SKILL.md": 2 << 30, _TOML: ""},
    "a supporting file of 2 GB": lambda: {_SKILL: _HEAD + "---\n", ".claude/skills/a/data.txt": 2 << 30},
    "a hook's script of 2 GB": lambda: {_SETTINGS: _HOOK % ("", "sh a.sh"), "a.sh": 2 << 30},
    "a misplaced file of 2 GB": lambda: {".claude/skills/a/skill.md": 2 << 30, "CLAUDE.md": "A\n"},
    "an imported file of 2 GB": lambda: {"CLAUDE.md": "@a.md\n", "a.md": 2 << 30},
    "a hook of 8 MiB": lambda: {_SETTINGS: _HOOK % ("", "a " * 4_000_000)},
    "a TOML number of 8 MB": lambda: {_TOML: "a = " + "1" * 8_000_000},
    "deep JSON": lambda: {".mcp.json": '{"a":' + "[" * 4_000_000 + "]" * 4_000_000 + "}"},
    "deep TOML arrays": lambda: {_TOML: "a = " + "[" * 4_000_000 + "]" * 4_000_000},
    "deep TOML keys": lambda: {_TOML: "a" + ".a" * 4_000_000 + " = 1"},
    "deep YAML": lambda: {_SKILL: f"{_HEAD}a: {'[' * 4_000_000}{']' * 4_000_000}\n---\n"},
    "deep YAML lists": lambda: {_SKILL: f"{_HEAD}a:\n{'- ' * 4_000_000}a\n---\n"},
    "YAML aliases that multiply": lambda: {_SKILL: _multiplying_aliases()},
    "a deep file of YAML": lambda: {**_CODEX_SKILL, _YAML: f"a: {'[' * 4_000_000}{']' * 4_000_000}\n"},
    "a script of 2 GB that is a hook": lambda: {".clinerules/hooks/PreToolUse": 2 << 30},
    "a plugin's manifest of 2 GB": lambda: {".claude-plugin/plugin.json": 2 << 30},
    "rules of Codex of 2 GB": lambda: {".codex/rules/a.rules": 2 << 30},
    "millions of JSON values": lambda: {".mcp.json": json.dumps({"a": [[]] * 2_000_000})},
    "millions of TOML values": lambda: {_TOML: f"a = [{'1,' * 4_000_000}]"},
    "millions of YAML values": lambda: {_SKILL: f"{_HEAD}a: [{'1,' * 4_000_000}]\n---\n"},
}

_PROSE = [
    *"a \t\n`@$!<[/\\-=\"'\u00e9\u200b",
    "a ",
    "@a ",
    "`a` ",
    "<!--",
    "${",
    "key=",
    "token: ",
    "://",
    "!`",
]
_SHELL = [
    *"a ;(`/'$",
    "a ",
    "a|",
    "$(",
    "${",
    "$A ",
    "cd a;",
    "-e ",
    "A=b ",
    "<<A ",
    "if a;then ",
    "{ ",
    "a&&",
    "[[ ",
]
_MARKDOWN = ["> ", "- ", "[", "[a](", "*a ", "_a* ", "<a ", "``a` ", "\n- a", "\n\n[a]: b", "\n```", "\n|a|"]
BELOW_THE_LIMITS: dict[str, Maker] = {
    **{f"instructions of {piece!a}": _line("GEMINI.md", "/home/mlopez/a %s", piece) for piece in _PROSE},
    # An import and a comment make the lint parse the Markdown.
    **{
        f"Markdown of {piece!a}": _line(
            "CLAUDE.md", "@a.md <!-- harness-lint: ignore A -->\n\n%s @b.md", piece
        )
        for piece in _MARKDOWN
    },
    **{
        f"a listed glob of {piece!a}": _with_file(
            _setting("opencode.json", '{"instructions":["*%s"]}', piece)
        )
        for piece in ("{a,b}", "*a", "**/", "[a", "@(a|", "{", "+(a|aa)b")
    },
    **{
        f"a skill of {piece!a}": _line(_SKILL, _HEAD + "---\n%s", piece)
        for piece in ("$1 ", "${a} ", "[a](b) ", "base64 -d ", "eval $(base64 -d | ")
    },
    **{f"a hook of {piece!a}": _setting(_SETTINGS, _HOOK % ("", "%s"), piece) for piece in _SHELL},
    **{
        f"a guard's script of {piece!a}": _guard('echo Blocked; exit 1\n%s"', piece)
        for piece in ("\n", "# a\n", " # a", "FILE", "Blocked\n", "exit ", '"""\n', "jq ", "$TOOL_NAME ", " ")
    },
    **{f"a make target of {piece!a}": _line("CLAUDE.md", "`make a%s!", piece) for piece in ("_", " ", " a")},
    **{
        f"a matcher of {piece!a}": _setting(_SETTINGS, _HOOK % ("%s", "a"), piece)
        for piece in ("a", "a|", "(", ".*")
    },
    **{
        f"a server's {key} of {piece!a}": _setting(
            ".mcp.json", f'{{"mcpServers":{{"a":{{"{key}":"%s"}}}}}}', piece
        )
        for key in ("command", "url")
        for piece in ("a", "a ", "${", "${A}", "a.", "?a=b")
    },
    "a JSON key": _line(_SETTINGS, '{"%s":1}', "a"),
    "a JSON number": _line(_SETTINGS, '{"a":%s}', "1"),
    "JSON escapes": _line(_SETTINGS, '{"a":"%s"}', "\\u00e9"),
    "JSON comments": _line("opencode.json", "{%s}", "/**/"),
    "a permission": _setting(_SETTINGS, '{"permissions":{"allow":["Bash(%s)"]}}', "a* "),
    "a TOML key": _line(_TOML, "%s = 1", "a"),
    "a TOML string": _line(_TOML, 'model = "%s"', "a\\t"),
    "TOML comments": _line(_TOML, "%s", "#\n"),
    "a YAML key": _line(_SKILL, _HEAD + "%s: 1\n---\n", "a"),
    "a YAML number": _line(_SKILL, _HEAD + "a: %s\n---\n", "1"),
    "a YAML string": _line(_SKILL, "---\nname: a\ndescription: %s\n---\n", "a "),
    "a YAML string with colons": _line(_SKILL, "---\nname: a\ndescription: %s\n---\n", "a: "),
    "a YAML block": _line(_SKILL, "---\nname: a\ndescription: |\n%s---\n", "  a\n"),
    "YAML comments": _line(_SKILL, _HEAD + "%s---\n", "#\n"),
    "a list of tools": _line(".claude/agents/a.md", _HEAD + "tools: %s\n---\n", "Read, "),
    "a glob": _line(".cursor/rules/a.mdc", "---\nglobs: %s\n---\n", "{a,b}*"),
    "many secrets": _many("CLAUDE.md", "%s", _TOKEN),
    "many secrets on a line": _many("CLAUDE.md", "%s", _TOKEN, " "),
    "many secrets in a server": _many(
        ".mcp.json", '{"mcpServers":{"a":{"command":"a","env":{%s}}}}', f'"A{{0}}":"{_TOKEN}"', ","
    ),
    "many secrets in a hook": _many(_SETTINGS, _HOOK % ("", "a %s"), _TOKEN, " ", 3_000),
    "many paths": _many("CLAUDE.md", "%s", "/home/mlopez/{0}"),
    "many paths on a line": _many("CLAUDE.md", "%s", "/home/mlopez/{0}", " "),
    "many paths in a hook": _many(_SETTINGS, _HOOK % ("", "a %s"), "/home/mlopez/{0}", " ", 7_000),
    "many paths in TOML": _many(
        _TOML, "[mcp_servers.a]\ncommand = 'a'\nargs = [%s]", "'/home/mlopez/{0}'", ","
    ),
    "many scripts in a hook": _many(_SETTINGS, _HOOK % ("", "%s"), "sh a/{0}.sh", ";", 9_000),
    "many imports": _many("CLAUDE.md", "%s", "@docs/{0}.md"),
    "many hidden characters": _many("CLAUDE.md", "%s", "a\u202e{0}"),
    "many suppressions": _many("CLAUDE.md", "%s", "<!-- harness-lint: ignore ABSOLUTE_PATH -->"),
    "many duplicate keys": _many(_SETTINGS, "{%s}", '"model":"{0}"', ","),
    "many unknown keys": _many(_SETTINGS, "{%s}", '"permission{0}":1', ","),
    "many keys in frontmatter": _many(_SKILL, _HEAD + "%s\n---\n", "key{0}: a: b"),
    "many events": _many(_SETTINGS, '{"hooks":{%s}}', '"Event{0}":[]', ","),
    "many hooks": _many(
        _SETTINGS, '{"hooks":{"Stop":[{"hooks":[%s]}]}}', '{{"type":"command","command":"sh a/{0}.sh"}}', ","
    ),
    "many hooks with an unset variable": _many(
        _SETTINGS,
        '{"hooks":{"Stop":[{"hooks":[%s]}]}}',
        '{{"type":"command","command":"sh a/{0}.sh $TOOL_NAME"}}',
        ",",
        count=5_000,
    ),
    "many servers": _many(
        ".mcp.json", '{"mcpServers":{%s}}', '"a{0}":{{"command":"npx","args":["a{0}"]}}', ","
    ),
    "many servers in TOML": _many(_TOML, "%s", "[mcp_servers.a{0}]\ncommand = '/home/mlopez/a'"),
    "many variables": _many(
        ".cursor/mcp.json", '{"mcpServers":{"a":{"url":"%s"}}}', "${{A{0}}}", "/", 14_000
    ),
    "many permissions": _many(_SETTINGS, '{"permissions":{"allow":[%s]}}', '"bash(a{0})"', ","),
    "many permissions of OpenCode": _many(
        "opencode.json", '{"permission":{"bash":{%s,"*":"ask"}}}', '"a{0} *":"deny"', ","
    ),
    "many rules of OpenCode": _many(
        "opencode.json", '{"permissions":[%s]}', '{{"action":"a{0}*","resource":"*","effect":"deny"}}', ","
    ),
    "many dead rules of OpenCode": _many(
        "opencode.json", '{"permission":{"bash":{%s}}}', '"a{0} b":"deny","a{0} *":"ask"', ","
    ),
    "many secrets in TOML": _many(
        _TOML, "[mcp_servers.a]\ncommand = 'a'\n[mcp_servers.a.env]\n%s", f"A{{0}} = '{_TOKEN}'"
    ),
    "many misspelt keys": _many(
        ".mcp.json", '{"mcpServers":{%s}}', '"a{0}":{{"command":"a","arg":["a"],"environment":{{}}}}', ","
    ),
    "many wrong values": _many(_SETTINGS, '{"sandbox":{"network":{"allowedDomains":[%s]}}}', "{0}", ","),
    "many tables with variants": _many(
        _SETTINGS, '{"extraKnownMarketplaces":{%s}}', '"a{0}":{{"source":{{"source":"git"}}}}', ","
    ),
    "many rules of Codex": _many(".codex/rules/a.rules", "%s", 'prefix_rule(["a{0}"])', count=5_000),
    "a long rule of Codex": _setting(".codex/rules/a.rules", "prefix_rule([%s'a'])", "'a'+"),
    "an import of a long path": _line("CLAUDE.md", "%s", "@" + "a/" * 2000 + "a.md "),
    "many hooks in a list": _many(
        _KIRO_HOOKS,
        '{"version":"v1","hooks":[%s]}',
        '{{"name":"a{0}","trigger":"Stop","action":{{"type":"command","command":"sh a/{0}.sh"}}}}',
        ",",
    ),
    "many sets of hooks": _many(
        _HOOK_SETS, "{%s}", '"a{0}":{{"Stop":[{{"type":"command","command":"sh a/{0}.sh"}}]}}', ","
    ),
    "many events in a set of hooks": _many(_HOOK_SETS, '{"a":{%s}}', '"Event{0}":[]', ","),
    **{
        f"a script that is a hook, of {piece!a}": _setting(
            ".clinerules/hooks/PreToolUse", "#!/bin/sh\n%s", piece
        )
        for piece in ("\n", "a|", "$(", "exit 2;", 'echo "{\\"cancel\\"')
    },
    "many keys in a file of YAML": _beside(_CODEX_SKILL, _many(_YAML, "%s", "key{0}: [a]")),
    "many tools of an agent in JSON": _many(
        ".kiro/agents/a.json", '{"name":"a","tools":[%s]}', '"A{0}"', ","
    ),
    "many globs of a rule": _many(
        ".kiro/steering/a.md", "---\ninclusion: fileMatch\nfileMatchPattern: [%s]\n---\n", '"a{0}/*"', ","
    ),
    "many permissions of Qwen Code": _many(
        ".qwen/settings.json", '{"permissions":{"deny":[%s]}}', '"Bash(a{0} *)"', ","
    ),
    "many deny rules": _many(_SETTINGS, '{"permissions":{"deny":[%s]}}', '"Bash(a{0}:*)"', ",", 5_000),
    "many servers of VS Code": _many(
        ".vscode/mcp.json", '{"servers":{%s}}', '"a{0}":{{"command":"a","args":["${{input:a{0}}}"]}}', ","
    ),
    "many plugins in a marketplace": _many(
        ".claude-plugin/marketplace.json",
        '{"name":"a","owner":{"name":"a"},"plugins":[%s]}',
        '{{"name":"a{0}","source":"./a{0}"}}',
        ",",
    ),
    "many paths of a plugin": _many(
        ".claude-plugin/plugin.json", '{"name":"a","agents":[%s]}', '"./a{0}.md"', ","
    ),
    "many links": _many("CLAUDE.md", "%s", "[a](docs/{0}.md) `src/{0}.py` `npm run a{0}`"),
    "many patterns in the config": _beside(
        {"CLAUDE.md": "A\n"}, _many(".harness-lint.toml", "exclude = [%s]", '"a{0}/*"', ",", 5_000)
    ),
    "many conflicts in a record of sync": _beside(
        {"CLAUDE.md": "A\n", ".harness-lint.toml": '[sync]\nfrom = "claude-code"\nto = ["codex"]\n'},
        _many(_RECORD, "%s", "<<<<<<< {0}\n======="),
    ),
    "many headings in a pin": _beside({"CLAUDE.md": "A\n"}, _many(_PIN, "%s", "## a{0}\n```")),
    "many misplaced files": _files(".claude/skills/a{0}/skill.md", "---\nname: a{0}\n---\n"),
    "many agents of one name": _files(".claude/agents/a{0}.md", _HEAD + "---\n{0}\n"),
    "many imported files": _imported_files,
    "many folders with imports": lambda parts: {
        **_files("p{0}/CLAUDE.md", "@../a.md\n")(parts),
        "a.md": "A\n",
    },
    "many folders for Codex": lambda parts: {**_files("p{0}/AGENTS.md", "A\n")(parts), _TOML: ""},
    "many projects": _files("p{0}/" + _SETTINGS, _HOOK % ("", "sh a/{0}.sh")),
}
