"""What a policy allows one role to do with one tool. Harness packages write these in their own formats."""

from typing import Literal, NamedTuple, TypeAlias

Disposition: TypeAlias = Literal["allow", "ask", "deny"]
Effect: TypeAlias = Literal["read", "write"]


class Grant(NamedTuple):
    """What one role may do with one tool."""

    provider: str
    tool: str
    effect: Effect
    disposition: Disposition

    @property
    def name(self) -> str:
        return f"{self.provider}.{self.tool}"
