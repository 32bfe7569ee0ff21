"""Codex. Reference: developers.openai.com/codex, and `codex-rs/config` in openai/codex."""

from collections.abc import Sequence
from dataclasses import replace

from harness_lint.harnesses.codex import access, plugins
from harness_lint.harnesses.codex.deny_rules import DENY_LIST
from harness_lint.harnesses.codex.formats import (
    EVENTS,
    HOOKS_PATH,
    PROMPT_FILE_KEY,
    PROMPT_KEY,
    ROOT,
)
from harness_lint.harnesses.codex.home import HOME
from harness_lint.harnesses.codex.locations import SEARCH_PATHS, SKILL_CONFIGS, WRONG_PATHS
from harness_lint.harnesses.codex.policy import PERMISSION_FORMAT
from harness_lint.harnesses.codex.tools import TOOLS
from harness_lint.harnesses.harness import Harness, InstructionLimit, Startup
from harness_lint.manifests.types import AgentManifest
from harness_lint.spec.agent_hook import AgentHook
from harness_lint.syntax.values import Table, lookup


def _omits_description(configs: Sequence[Table], skill: str) -> bool:
    switches = [lookup(each, ("features", "omit_skill_descriptions")) for each in configs]
    return [True, *(each for each in switches if each is not None)][-1] is not False


_STARTUP = Startup(one_per_folder=True, prompt_file_key=PROMPT_FILE_KEY, prompt_key=PROMPT_KEY)

HARNESS = Harness(
    id="codex",
    title="Codex",
    position=2,
    checked_against="0.177.3",
    events=EVENTS,
    root_in_hooks=f'"{ROOT}"',
    tools=TOOLS,
    permissions=PERMISSION_FORMAT,
    search_paths=SEARCH_PATHS,
    home=HOME,
    agent_hook=AgentHook(
        HOOKS_PATH, "PostToolUse", "Edit|Write", {"timeout": 30}, patch_keys=["tool_input.command"]
    ),
    other_settings=access.OTHER_FILES,
    deny_list=DENY_LIST,
    wrong_paths=WRONG_PATHS,
    plugins=plugins.FORMAT,
    skill_configs=SKILL_CONFIGS,
    startup=_STARTUP._replace(omits_description=_omits_description),
    in_first_pins=lambda harness: replace(harness, startup=_STARTUP),
    instruction_limit=InstructionLimit(32 * 1024, "project_doc_max_bytes"),
    one_per_name=[AgentManifest],
)
