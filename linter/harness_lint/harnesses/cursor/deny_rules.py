"""What the deny rules of Cursor's command line mean, and how one is written."""

from harness_lint.harnesses.cursor import access
from harness_lint.harnesses.cursor.formats import CLI_CONFIG_PATH
from harness_lint.spec.denials import ANY_ARGUMENTS, Denial, DenyList, with_contents
from harness_lint.spec.rule_patterns import is_one_command, tool_and_specifier
from harness_lint.spec.tools import ANY, CHANGING, BuiltIn, ServerTool

_ON_FILES = {"Read": (BuiltIn.READ,), "Write": CHANGING}
_EVERY_FILE = "**"


def _read(rule: str) -> list[Denial]:
    name, subject = tool_and_specifier(rule)
    first, _, rest = subject.partition(":")
    if name == "Shell":
        return [Denial(BuiltIn.SHELL, ANY if subject == ANY else f"{first} {rest or ANY}")]
    if name == "Mcp":
        return [Denial(ServerTool(first, rest or ANY))]
    if name == "WebFetch":
        return [Denial(BuiltIn.FETCH, subject)]
    path = ANY if subject == _EVERY_FILE else subject.removeprefix("./")
    return [Denial(each, path) for each in _ON_FILES.get(name, ())]


def _write(denial: Denial) -> list[str]:
    tool, subject = denial
    if isinstance(tool, ServerTool):
        return [f"Mcp({tool.server}:{tool.tool})"]
    if tool is BuiltIn.SHELL:
        return _for_a_command(subject)
    if tool is BuiltIn.FETCH:
        return [f"WebFetch({subject})"]
    paths = [] if subject.startswith("~/") else with_contents(_EVERY_FILE if subject == ANY else subject)
    return [f"{name}({path})" for name, tools in _ON_FILES.items() if tool in tools for path in paths]


def _for_a_command(command: str) -> list[str]:
    """A rule is a program, and after a colon a glob for its arguments."""
    program, _, arguments = command.partition(" ")
    if ":" in program or (ANY in program and arguments) or not is_one_command(command):
        return []
    arguments = arguments.removesuffix(ANY_ARGUMENTS) + ANY * arguments.endswith(ANY_ARGUMENTS)
    return [f"Shell({program})" if arguments in ("", ANY) else f"Shell({program}:{arguments})"]


DENY_LIST = DenyList(CLI_CONFIG_PATH, access.DENY, _read, _write, only_in="its command line")
