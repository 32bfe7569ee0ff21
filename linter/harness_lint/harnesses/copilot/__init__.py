"""GitHub Copilot: its command line, VS Code and the cloud agent.

The facts were tried on the command line. The rest come from github/docs and microsoft/vscode-docs.
"""

from dataclasses import replace

from harness_lint.harnesses.copilot import access, formats, plugins, tools
from harness_lint.harnesses.copilot.deny_rules import DENY_LIST
from harness_lint.harnesses.copilot.home import HOME
from harness_lint.harnesses.copilot.locations import SEARCH_PATHS, WRONG_PATHS
from harness_lint.harnesses.harness import Harness, Startup
from harness_lint.manifests.types import AgentManifest, SkillManifest
from harness_lint.spec.agent_hook import AgentHook

_STARTUP = Startup(goes_by_path=(), describes_by_first_line=True)

HARNESS = Harness(
    id="copilot",
    title="GitHub Copilot",
    position=6,
    checked_against="1.0.102",
    events=formats.EVENTS,
    tools=tools.IN_MATCHERS,
    tools_in_lists=tools.IN_LISTS,
    permissions=None,
    search_paths=SEARCH_PATHS,
    home=HOME,
    agent_hook=AgentHook(
        ".github/hooks/harness-lint.json",
        "postToolUse",
        "create|edit|apply_patch",
        {"timeoutSec": 30},
        # Under an event in Claude Code's spelling, and in VS Code, the input has `tool_input`.
        path_keys=("toolArgs.path", "tool_input.path", "tool_input.filePath", "tool_input.files"),
        patch_keys=("toolArgs", "tool_input", "tool_input.input"),
        telling_variable="COPILOT_PROJECT_DIR",
    ),
    other_settings=access.OTHER_FILES,
    deny_list=DENY_LIST,
    wrong_paths=WRONG_PATHS,
    plugins=plugins.FORMAT,
    telling_endings=(".agent.md", ".chatmode.md", ".instructions.md", ".prompt.md"),
    shared_folders=(".github", ".vscode"),
    startup=_STARTUP._replace(drops_repeated_text=True, skips_inner_skills=True, skills_beat_commands=True),
    one_per_name=[SkillManifest],
    first_location_wins=[SkillManifest, AgentManifest],
    in_first_pins=lambda harness: replace(harness, startup=_STARTUP, first_location_wins=[SkillManifest]),
)
