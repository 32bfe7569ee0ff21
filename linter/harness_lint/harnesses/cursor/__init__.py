"""Cursor. It is closed source: these facts come from its documentation as others quote it."""

from harness_lint.harnesses.cursor import access, plugins
from harness_lint.harnesses.cursor.deny_rules import DENY_LIST
from harness_lint.harnesses.cursor.formats import EVENTS, HOOKS_PATH
from harness_lint.harnesses.cursor.home import HOME
from harness_lint.harnesses.cursor.locations import SEARCH_PATHS, WRONG_PATHS
from harness_lint.harnesses.cursor.policy import PERMISSION_FORMAT
from harness_lint.harnesses.cursor.tools import TOOLS
from harness_lint.harnesses.harness import Harness
from harness_lint.manifests.types import AgentManifest
from harness_lint.spec.agent_hook import AgentHook

HARNESS = Harness(
    id="cursor",
    title="Cursor",
    position=5,
    checked_against=None,
    events=EVENTS,
    tools=TOOLS,
    permissions=PERMISSION_FORMAT,
    search_paths=SEARCH_PATHS,
    home=HOME,
    agent_hook=AgentHook(
        HOOKS_PATH,
        "postToolUse",
        "Write",
        {"timeout": 30},
        path_keys=("tool_input.file_path", "tool_input.path", "file_path"),
        answer=lambda text: {"additional_context": text},
        telling_key="cursor_version",
    ),
    other_settings=access.OTHER_FILES,
    deny_list=DENY_LIST,
    wrong_paths=WRONG_PATHS,
    telling_endings=[".mdc"],
    plugins=plugins.FORMAT,
    first_location_wins=[AgentManifest],
)
