"""Codex's names for its tools."""

from harness_lint.spec.tools import BuiltIn, ToolNames

# The names that a hook's matcher sees. Files are read through the shell.
TOOLS = ToolNames(
    {
        "Bash": [BuiltIn.SHELL],
        "apply_patch": [BuiltIn.WRITE, BuiltIn.EDIT],
        "spawn_agent": [BuiltIn.DELEGATE],
    },
    of_server="mcp__SERVER__TOOL",
    also_known={
        "Write": [BuiltIn.WRITE, BuiltIn.EDIT],
        "Edit": [BuiltIn.WRITE, BuiltIn.EDIT],
        "Agent": [BuiltIn.DELEGATE],
    },
    others=("update_plan", "view_image"),
)
