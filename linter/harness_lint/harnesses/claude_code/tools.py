"""Claude Code's names for its tools."""

from harness_lint.spec.tools import BuiltIn, ToolNames

TOOLS = ToolNames(
    {
        "Bash": [BuiltIn.SHELL],
        "Read": [BuiltIn.READ],
        "Write": [BuiltIn.WRITE],
        "Edit": [BuiltIn.EDIT],
        "Glob": [BuiltIn.GLOB],
        "Grep": [BuiltIn.GREP],
        "WebFetch": [BuiltIn.FETCH],
        "WebSearch": [BuiltIn.SEARCH],
        "TodoWrite": [BuiltIn.PLAN],
        "Agent": [BuiltIn.DELEGATE],
        "Skill": [BuiltIn.SKILL],
        "AskUserQuestion": [BuiltIn.ASK],
    },
    of_server="mcp__SERVER__TOOL",
    also_known={"MultiEdit": [BuiltIn.EDIT], "LS": [BuiltIn.LIST], "Task": [BuiltIn.DELEGATE]},
    others="""Artifact BashOutput CronCreate CronDelete CronList EnterPlanMode EnterWorktree ExitPlanMode
        ExitWorktree KillBash KillShell ListAgents ListMcpResourcesTool LSP Monitor NotebookEdit NotebookRead
        PowerShell PushNotification ReadMcpResourceTool RemoteTrigger ScheduleWakeup SendMessage SlashCommand
        TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoRead ToolSearch Workflow""".split(),
)
