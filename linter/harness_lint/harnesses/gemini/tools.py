"""Gemini CLI's names for its tools."""

from harness_lint.spec.tools import BuiltIn, ToolNames

TOOLS = ToolNames(
    {
        "run_shell_command": [BuiltIn.SHELL],
        "read_file": [BuiltIn.READ],
        "write_file": [BuiltIn.WRITE],
        "replace": [BuiltIn.EDIT],
        "list_directory": [BuiltIn.LIST],
        "glob": [BuiltIn.GLOB],
        "grep_search": [BuiltIn.GREP],
        "web_fetch": [BuiltIn.FETCH],
        "google_web_search": [BuiltIn.SEARCH],
        "write_todos": [BuiltIn.PLAN],
        "activate_skill": [BuiltIn.SKILL],
        "ask_user": [BuiltIn.ASK],
    },
    of_server="mcp_SERVER_TOOL",
    also_known={"read_many_files": [BuiltIn.READ], "search_file_content": [BuiltIn.GREP]},
    others="""complete_task enter_plan_mode exit_plan_mode get_internal_docs invoke_agent list_mcp_resources
        read_mcp_resource update_topic tracker_* discovered_tool_*""".split(),
)
