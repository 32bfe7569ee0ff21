"""What Gemini CLI's excluded tools mean, and how one is written."""

from harness_lint.harnesses.gemini import access
from harness_lint.harnesses.gemini.formats import SETTINGS_PATH
from harness_lint.harnesses.gemini.tools import TOOLS
from harness_lint.spec.denials import ANY_ARGUMENTS, Denial, DenyList, names_of, whole_tool
from harness_lint.spec.rule_patterns import tool_and_specifier
from harness_lint.spec.tools import ANY, BuiltIn


def _read(rule: str) -> list[Denial]:
    name, command = tool_and_specifier(rule)
    if command == ANY:
        return whole_tool(name, TOOLS)
    return (
        [Denial(BuiltIn.SHELL, command + ANY_ARGUMENTS)] if BuiltIn.SHELL in TOOLS.known.get(name, ()) else []
    )


def _write(denial: Denial) -> list[str]:
    """Only a whole tool can be excluded: with `run_shell_command(git push)` in the list, that still runs."""
    return names_of(denial, TOOLS) if denial.subject == ANY else []


DENY_LIST = DenyList(SETTINGS_PATH, access.EXCLUDED_TOOLS, _read, _write)
