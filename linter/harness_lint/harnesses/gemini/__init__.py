"""Gemini CLI. Reference: google-gemini/gemini-cli."""

from harness_lint.harnesses.gemini import access, plugins
from harness_lint.harnesses.gemini.deny_rules import DENY_LIST
from harness_lint.harnesses.gemini.formats import EVENTS, SETTINGS_PATH
from harness_lint.harnesses.gemini.home import HOME
from harness_lint.harnesses.gemini.locations import SEARCH_PATHS, WRONG_PATHS
from harness_lint.harnesses.gemini.policy import PERMISSION_FORMAT
from harness_lint.harnesses.gemini.tools import TOOLS
from harness_lint.harnesses.harness import Harness, Startup
from harness_lint.harnesses.shared import is_listed
from harness_lint.manifests.types import AgentManifest, Manifest, SkillManifest
from harness_lint.spec.agent_hook import AgentHook
from harness_lint.spec.dialects import ImportDialect
from harness_lint.syntax.values import Table, lookup


def _leaves_out(config: Table, kind: type[Manifest], name: str) -> bool:
    is_off = lookup(config, ("skills", "enabled")) is False or is_listed(config, "skills.disabled", [name])
    return kind is SkillManifest and is_off


HARNESS = Harness(
    id="gemini",
    title="Gemini CLI",
    position=4,
    checked_against="0.72.0",
    events=EVENTS,
    root_in_hooks="$GEMINI_PROJECT_DIR",
    tools=TOOLS,
    permissions=PERMISSION_FORMAT,
    search_paths=SEARCH_PATHS,
    home=HOME,
    agent_hook=AgentHook(
        SETTINGS_PATH,
        "AfterTool",
        "write_file|replace",
        {"timeout": 30_000},
        path_keys=["tool_input.file_path"],
    ),
    other_settings=access.OTHER_FILES,
    deny_list=DENY_LIST,
    wrong_paths=WRONG_PATHS,
    plugins=plugins.FORMAT,
    startup=Startup(splices_imports=True, disables=_leaves_out),
    imports=ImportDialect(hops=5, parses_markdown=False, drops_failed=True),
    one_per_name=[SkillManifest, AgentManifest],
    first_location_wins=[SkillManifest],
)
