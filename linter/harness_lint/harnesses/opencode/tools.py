"""OpenCode's names for its tools."""

from harness_lint.spec.tools import BuiltIn, ToolNames

# The names that permissions use. Here `edit` covers every change to a file.
TOOLS = ToolNames(
    {
        "bash": [BuiltIn.SHELL],
        "read": [BuiltIn.READ],
        "edit": [BuiltIn.WRITE, BuiltIn.EDIT],
        "list": [BuiltIn.LIST],
        "glob": [BuiltIn.GLOB],
        "grep": [BuiltIn.GREP],
        "webfetch": [BuiltIn.FETCH],
        "websearch": [BuiltIn.SEARCH],
        "todowrite": [BuiltIn.PLAN],
        "task": [BuiltIn.DELEGATE],
        "skill": [BuiltIn.SKILL],
        "question": [BuiltIn.ASK],
    },
    of_server="SERVER_TOOL",
    also_known={
        "shell": [BuiltIn.SHELL],
        "subagent": [BuiltIn.DELEGATE],
        "write": [BuiltIn.WRITE, BuiltIn.EDIT],
        "patch": [BuiltIn.WRITE, BuiltIn.EDIT],
    },
)
