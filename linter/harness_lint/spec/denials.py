"""What a deny rule forbids, in terms that all harnesses share, and how a harness package spells it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from harness_lint.spec.access import RuleList, RuleOrder
from harness_lint.spec.tools import ANY, BuiltIn, ServerTool, ToolNames
from harness_lint.syntax.values import Table, Value

ANY_ARGUMENTS = " *"
ANY_FOLDER = "**/"


class Denial(NamedTuple):
    tool: BuiltIn | ServerTool
    subject: str = ANY
    """The one use of the tool that is forbidden, or `*` for all.

    In a command, `*` is any text, and a final ` *` matches the bare command too. A path is a glob that starts
    in the project, or with `~/` or `/`, and it covers what is inside a folder. A page is named by its domain.
    """


class SwitchedOff(NamedTuple):
    """A setting that takes a tool away."""

    path: str
    keys: tuple[str, ...]
    value: Value


class DenyList(NamedTuple):
    """Where a project keeps its deny rules, and what they mean. A rule is a text, as `--enforce` takes it."""

    path: str
    setting: RuleList | RuleOrder
    read: Callable[[str], Sequence[Denial]]
    """Returns nothing for a rule whose meaning no other harness has."""
    write: Callable[[Denial], Sequence[str]]
    """Returns rules that forbid the same or more. For a command they may forbid a part of it."""
    keys_for: Callable[[str, Table], tuple[str, ...] | None] | None = None
    """For rules that are keys and not a list, where one goes in a config. None if it cannot be added."""
    as_line: Callable[[str], str] | None = None
    """For rules in a language of the harness's own, the line that says one."""
    file_for_copies: str = ""
    """The file that a sync writes those lines to."""
    repeated_in: Callable[[Table, Sequence[str]], Table] = lambda agent, rules: agent
    """Returns an agent's keys with those of the rules that its own would otherwise lift."""
    switches: Mapping[BuiltIn, SwitchedOff] = {}
    only_in: str = ""
    """Which of the harness's programs obey the rules, if not all do."""


def whole_tool(name: str, tools: ToolNames) -> list[Denial]:
    """Read a rule that is only a tool's name."""
    server_tool = tools.server_tool(name)
    return [Denial(server_tool)] if server_tool else [Denial(each) for each in tools.known.get(name, ())]


def names_of(denial: Denial, tools: ToolNames) -> list[str]:
    """Return the names of the tools that a denial is about."""
    tool = denial.tool
    return [tools.name_of(tool)] if isinstance(tool, ServerTool) else tools.overlapping([tool])


def with_contents(path: str) -> list[str]:
    """Return globs for the path, and for what is in it should it be a folder."""
    return [path] if path.endswith("**") else [path, f"{path}/**"]
