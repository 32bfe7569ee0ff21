"""What Claude Code's deny rules mean, and how one is written."""

from harness_lint.harnesses.claude_code import access
from harness_lint.harnesses.claude_code.formats import SETTINGS_PATH
from harness_lint.harnesses.claude_code.tools import TOOLS
from harness_lint.spec.denials import (
    ANY_ARGUMENTS,
    ANY_FOLDER,
    Denial,
    DenyList,
    names_of,
    whole_tool,
)
from harness_lint.spec.rule_patterns import tool_and_specifier
from harness_lint.spec.tools import ANY, CHANGING, BuiltIn

_DOMAIN = "domain:"


def _read(rule: str) -> list[Denial]:
    name, specifier = tool_and_specifier(rule)
    tools = CHANGING if name == "Edit" else TOOLS.known.get(name, ())
    if specifier == ANY:
        return [Denial(each) for each in tools] or whole_tool(name, TOOLS)
    if name == "Bash":
        is_a_prefix = specifier.endswith(":*")
        return [Denial(BuiltIn.SHELL, specifier[:-2] + ANY_ARGUMENTS if is_a_prefix else specifier)]
    if name == "WebFetch" and specifier.startswith(_DOMAIN):
        return [Denial(BuiltIn.FETCH, specifier.removeprefix(_DOMAIN))]
    is_a_path = name in ("Read", "Edit", "Write")
    return [Denial(each, _path(specifier)) for each in tools] if is_a_path else []


def _path(specifier: str) -> str:
    """One slash starts in the project, and two at the top. A deny rule with neither applies at any depth."""
    path = specifier.rstrip("/")
    if path.startswith(("/", "~/")):
        return path.removeprefix("/")
    return ANY_FOLDER + path.removeprefix("./").removeprefix(ANY_FOLDER)


def _write(denial: Denial) -> list[str]:
    tool, subject = denial
    if subject == ANY:
        return names_of(denial, TOOLS)
    if tool is BuiltIn.SHELL:
        return [f"Bash({subject})"]
    if tool is BuiltIn.FETCH:
        return [f"WebFetch({_DOMAIN}{subject})"]
    path = subject if subject.startswith((ANY_FOLDER, "~/")) else "/" + subject
    return [f"Edit({path})" if tool in CHANGING else f"Read({path})"]


DENY_LIST = DenyList(SETTINGS_PATH, access.DENY, _read, _write)
