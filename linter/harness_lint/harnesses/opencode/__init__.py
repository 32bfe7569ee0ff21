"""OpenCode, in the spellings of versions 1 and 2. Reference: anomalyco/opencode."""

from dataclasses import replace

from harness_lint.harnesses.harness import Harness, Startup
from harness_lint.harnesses.opencode import access
from harness_lint.harnesses.opencode.agent_hook import AGENT_HOOK
from harness_lint.harnesses.opencode.deny_rules import DENY_LIST
from harness_lint.harnesses.opencode.home import HOME
from harness_lint.harnesses.opencode.locations import SEARCH_PATHS, WRONG_PATHS, plugins_in
from harness_lint.harnesses.opencode.policy import PERMISSION_FORMAT
from harness_lint.harnesses.opencode.tools import TOOLS
from harness_lint.manifests.types import SkillManifest

_STARTUP = Startup(nearest_first=True)

HARNESS = Harness(
    id="opencode",
    title="OpenCode",
    position=3,
    checked_against="1.19.5",
    events={},
    tools=TOOLS,
    permissions=PERMISSION_FORMAT,
    search_paths=SEARCH_PATHS,
    home=HOME,
    agent_hook=AGENT_HOOK,
    other_settings=access.OTHER_FILES,
    deny_list=DENY_LIST,
    built_in_agents=("build", "plan", "general", "explore"),
    wrong_paths=WRONG_PATHS,
    startup=_STARTUP._replace(skill_folder_keys=["skills.paths"]),
    in_first_pins=lambda harness: replace(harness, startup=_STARTUP),
    one_per_name=[SkillManifest],
    hook_code=plugins_in(".opencode/"),
)
