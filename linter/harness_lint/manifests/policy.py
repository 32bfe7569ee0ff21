"""A permission policy: what each role may do with the tools of MCP servers."""

from dataclasses import dataclass
from typing import Literal

from harness_lint.manifests.errors import InvalidInputError
from harness_lint.manifests.grants import Disposition, Effect, Grant


@dataclass(kw_only=True)
class PolicyTool:
    """One tool of an MCP server, and what each role may do with it."""

    name: str
    """The tool's name, as `<provider>.<tool>`.

    The provider is an MCP server, and the first dot ends its name.
    """
    effect: Effect
    dispositions: dict[str, Disposition]
    """The disposition for each role. A role with no entry is denied."""


@dataclass(kw_only=True)
class Policy:
    """What each role may do with each tool. A tool that is not listed is denied."""

    kind: Literal["hub-permission/1"] = "hub-permission/1"
    roles: list[str]
    tools: list[PolicyTool]

    def grants(self, role: str) -> list[Grant]:
        if role not in self.roles:
            raise InvalidInputError(f'the role "{role}" is not among `roles`: {", ".join(self.roles)}')
        return [
            Grant(*tool.name.partition(".")[::2], tool.effect, tool.dispositions.get(role, "deny"))
            for tool in self.tools
        ]
