"""Cursor's names for its tools."""

from harness_lint.spec.tools import BuiltIn, ToolNames

# The names that a hook's matcher sees.
TOOLS = ToolNames(
    {
        "Shell": [BuiltIn.SHELL],
        "Read": [BuiltIn.READ],
        "Write": [BuiltIn.WRITE, BuiltIn.EDIT],
        "Grep": [BuiltIn.GREP],
        "WebFetch": [BuiltIn.FETCH],
        "WebSearch": [BuiltIn.SEARCH],
        "Task": [BuiltIn.DELEGATE],
    },
    of_server="MCP:TOOL",
    also_known={"Bash": [BuiltIn.SHELL], "Edit": [BuiltIn.WRITE, BuiltIn.EDIT]},  # in Claude Code's settings
    others=["Delete"],
)
