"""GitHub Copilot: its command line, VS Code and the cloud agent.

The facts were tried on the command line. The rest come from github/docs and microsoft/vscode-docs.
"""

from harness_lint.harnesses.copilot import formats, tools
from harness_lint.harnesses.copilot.locations import SEARCH_PATHS, WRONG_PATHS
from harness_lint.harnesses.harness import Harness, Startup
from harness_lint.manifests.types import SkillManifest

HARNESS = Harness(
    id="copilot",
    title="GitHub Copilot",
    position=6,
    checked_against="1.0.102",
    events=formats.EVENTS,
    tools=tools.IN_MATCHERS,
    tools_in_lists=tools.IN_LISTS,
    permissions=None,
    locations=SEARCH_PATHS,
    wrong_paths=WRONG_PATHS,
    shared_folders=(".github", ".vscode"),
    startup=Startup(goes_by_path=(), describes_by_first_line=True),
    one_per_name=[SkillManifest],
    first_skill_wins=True,
)
