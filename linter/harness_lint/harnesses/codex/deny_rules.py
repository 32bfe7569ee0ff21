"""What Codex's forbidden commands mean, and how one is written."""

import json
import shlex

from harness_lint.harnesses.codex import access
from harness_lint.harnesses.codex.formats import CONFIG_PATH
from harness_lint.spec.denials import ANY_ARGUMENTS, Denial, DenyList, SwitchedOff
from harness_lint.spec.rule_patterns import is_one_command
from harness_lint.spec.tools import ANY, BuiltIn


def _read(rule: str) -> list[Denial]:
    return [Denial(BuiltIn.SHELL, rule + ANY_ARGUMENTS)]


def _write(denial: Denial) -> list[str]:
    """A rule is the first words of a command, with no wildcard."""
    start = denial.subject.removesuffix(ANY_ARGUMENTS).removesuffix(ANY)
    if denial.tool is not BuiltIn.SHELL or ANY in start or not is_one_command(start):
        return []
    try:
        words = shlex.split(start)
    except ValueError:
        return []
    return [shlex.join(words)] if words else []


def _as_line(rule: str) -> str:
    pattern = json.dumps(shlex.split(rule), ensure_ascii=False)
    return f'prefix_rule(pattern = {pattern}, decision = "forbidden")\n'


DENY_LIST = DenyList(
    ".codex/rules/default.rules",
    access.FORBIDDEN,
    _read,
    _write,
    as_line=_as_line,
    file_for_copies=".codex/rules/synced.rules",
    switches={BuiltIn.SEARCH: SwitchedOff(CONFIG_PATH, ("web_search",), "disabled")},
)
