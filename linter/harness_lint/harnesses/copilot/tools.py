"""GitHub Copilot's two sets of names for its tools."""

from harness_lint.spec.tools import CHANGING, BuiltIn, ToolNames

_OF_CLAUDE_CODE = {
    "Bash": [BuiltIn.SHELL],
    "Read": [BuiltIn.READ],
    "Grep": [BuiltIn.GREP],
    "Glob": [BuiltIn.GLOB],
    "WebFetch": [BuiltIn.FETCH],
    "WebSearch": [BuiltIn.SEARCH],
    "TodoWrite": [BuiltIn.PLAN],
    **dict.fromkeys(("Agent", "Task"), (BuiltIn.DELEGATE,)),
    **dict.fromkeys(("Write", "Edit", "MultiEdit"), CHANGING),
}

IN_MATCHERS = ToolNames(
    {
        "bash": [BuiltIn.SHELL],
        "powershell": [BuiltIn.SHELL],
        "view": [BuiltIn.READ],
        "create": [BuiltIn.WRITE],
        "edit": [BuiltIn.EDIT],
        "apply_patch": CHANGING,
        "glob": [BuiltIn.GLOB],
        "grep": [BuiltIn.GREP],
        "web_fetch": [BuiltIn.FETCH],
        "web_search": [BuiltIn.SEARCH],
        "task": [BuiltIn.DELEGATE],
        "skill": [BuiltIn.SKILL],
        "ask_user": [BuiltIn.ASK],
    },
    of_server="SERVER-TOOL",
    also_known=_OF_CLAUDE_CODE,  # at an event in Claude Code's spelling
    others="""str_replace_editor rg sql update_todo read_bash write_bash stop_bash list_bash
        read_agent write_agent list_agents AskUserQuestion""".split(),
)

IN_LISTS = ToolNames(
    {
        "execute": [BuiltIn.SHELL],
        "read": [BuiltIn.READ],
        "edit": CHANGING,
        "search": [BuiltIn.GLOB, BuiltIn.GREP],
        "web": [BuiltIn.FETCH, BuiltIn.SEARCH],
        "todo": [BuiltIn.PLAN],
        "agent": [BuiltIn.DELEGATE],
    },
    of_server="SERVER/TOOL",
    also_known={
        **{name: does for name, does in IN_MATCHERS.known.items() if name != "edit"},
        "shell": [BuiltIn.SHELL],
    },
    # The single tools in VS Code's tool sets are written like an MCP server's.
    others=[
        f"{each}/*" for each in ("agent", "browser", "edit", "execute", "read", "search", "vscode", "web")
    ],
)
