"""Cursor's names for its tools."""

from harness_lint.spec.tools import BuiltIn, ToolNames

# The names that a hook's matcher sees.
TOOLS = ToolNames(
    {
        "Shell": [BuiltIn.SHELL],
        "Read": [BuiltIn.READ],
        "Write": [BuiltIn.WRITE, BuiltIn.EDIT],
        "Grep": [BuiltIn.GREP],
        "Task": [BuiltIn.DELEGATE],
    },
    of_server="MCP:TOOL",
    others=["Delete"],
)
