"""Tell a mistaken tool name from one that may be newer than this release."""

from typing import NamedTuple

from harness_lint.harnesses import HARNESSES
from harness_lint.spec.tools import ANY, ToolNames
from harness_lint_rules._near_miss import near_miss


class Mistake(NamedTuple):
    right: list[str]
    """The right name. Empty for another harness's tool that this one lacks."""
    is_certain: bool = True


def is_a_tool(name: str, tools: ToolNames) -> bool:
    if name == ANY or tools.has_as_its_own(name):
        return True
    of_a_server = tools.server_tool(name)
    return bool(of_a_server and of_a_server.server)


def mistake_in(name: str, tools: ToolNames) -> Mistake | None:
    """Return None for one of the harness's own tools, and for a name that resembles no known tool."""
    if is_a_tool(name, tools):
        return None
    own = [*tools.known, *(other for other in tools.others if ANY not in other)]
    if in_another_case := [each for each in own if each.lower() == name.lower()]:
        return Mistake(in_another_case)
    for theirs in (other.tools for other in HARNESSES.values() if other.tools.built_in is not tools.built_in):
        if name in theirs.known:
            return Mistake(tools.overlapping(theirs.known[name]))
        # If MCP tools have no prefix in this harness, any name with `_` in it could be one.
        tool = None if theirs.of_server.startswith("SERVER") else theirs.server_tool(name)
        if tool and tool.server:
            return Mistake([tools.name_of(tool)])
    guess = near_miss(name, own, {})
    return Mistake([guess], is_certain=False) if guess else None
