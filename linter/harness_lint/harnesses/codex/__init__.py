"""Codex. Reference: developers.openai.com/codex, and `codex-rs/config` in openai/codex."""

from harness_lint.harnesses.codex.formats import (
    EVENTS,
    PROMPT_FILE_KEY,
    PROMPT_KEY,
    ROOT,
)
from harness_lint.harnesses.codex.locations import SEARCH_PATHS, WRONG_PATHS
from harness_lint.harnesses.codex.policy import PERMISSION_FORMAT
from harness_lint.harnesses.codex.tools import TOOLS
from harness_lint.harnesses.harness import Harness, InstructionLimit, Startup
from harness_lint.manifests.types import AgentManifest

HARNESS = Harness(
    id="codex",
    title="Codex",
    position=2,
    checked_against="0.177.3",
    events=EVENTS,
    root_in_hooks=f'"{ROOT}"',
    tools=TOOLS,
    permissions=PERMISSION_FORMAT,
    locations=SEARCH_PATHS,
    wrong_paths=WRONG_PATHS,
    startup=Startup(one_per_folder=True, prompt_file_key=PROMPT_FILE_KEY, prompt_key=PROMPT_KEY),
    instruction_limit=InstructionLimit(32 * 1024, "project_doc_max_bytes"),
    one_per_name=[AgentManifest],
)
