"""One module for each harness, holding every fact about it."""

from harness_lint.harnesses import claude_code, codex, copilot, cursor, gemini, opencode
from harness_lint.harnesses.harness import Harness

HARNESSES: dict[str, Harness] = {
    module.HARNESS.id: module.HARNESS for module in (claude_code, codex, opencode, gemini, cursor, copilot)
}
FILE_FORMATS = tuple(
    dict.fromkeys(lookup.format for harness in HARNESSES.values() for lookup in harness.search_paths)
)
"""Every kind of file that some harness loads."""
