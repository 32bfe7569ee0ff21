"""A company's rules, from the file that `--enforce` names."""

from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False, repr=False)
class CompanyRules:
    rules: list[str] = field(default_factory=list)
    """The codes of the rules that no repository can switch off."""
    servers: list[str] | None = None
    """Patterns for the addresses of the MCP servers that are allowed. By default, all are."""
    deny: dict[str, list[str]] = field(default_factory=dict)
    """By harness, the deny rules that a repository must have if it uses that harness."""
