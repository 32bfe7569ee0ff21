"""The manifests, which describe each primitive in fields that are the same for every harness.

None holds a file's text.
"""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

TransportName: TypeAlias = Literal["stdio", "streamable-http"]


@dataclass(kw_only=True)
class FileRef:
    """A file that a manifest was read from."""

    path: str
    sha256: str


@dataclass(kw_only=True)
class BaseManifest:
    """The fields that every manifest has."""

    kind: str
    source_harness: str
    known_compatible: list[str] = field(default_factory=list)
    """The other harnesses that load the same file unchanged."""
    files: list[FileRef] = field(default_factory=list)
    harness_specific: dict[str, Any] = field(default_factory=dict)
    """Position and structure, and the frontmatter keys that map to no field."""


@dataclass(kw_only=True)
class SkillManifest(BaseManifest):
    """A skill."""

    kind: Literal["hub-skill/1"] = "hub-skill/1"
    name: str
    description: str | None = None
    model: str | None = None
    entry: str | None = None
    inputs: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)
    triggers: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class CommandManifest(BaseManifest):
    """A slash command."""

    kind: Literal["hub-command/1"] = "hub-command/1"
    name: str
    description: str | None = None
    entry: str | None = None
    arguments: str | None = None


@dataclass(kw_only=True)
class AgentManifest(BaseManifest):
    """A subagent."""

    kind: Literal["hub-agent/1"] = "hub-agent/1"
    name: str
    description: str | None = None
    tools: list[str] = field(default_factory=list)
    model: str | None = None


@dataclass(kw_only=True)
class InstructionManifest(BaseManifest):
    """An instruction file or a rule."""

    kind: Literal["hub-instruction/1"] = "hub-instruction/1"
    name: str
    scope: str | None = None
    applies: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class HookManifest(BaseManifest):
    """One command that runs at a hook event."""

    kind: Literal["hub-hook/1"] = "hub-hook/1"
    event: str
    handler: str
    language: str | None = None
    order: int | None = None
    deterministic: bool | None = None


@dataclass(kw_only=True)
class ProviderManifest(BaseManifest):
    """An MCP server."""

    kind: Literal["hub-provider/1"] = "hub-provider/1"
    name: str
    transport: TransportName | None = None
    credentials: list[str] = field(default_factory=list)
    reads: list[str] = field(default_factory=list)
    writes: list[str] = field(default_factory=list)
    provides: list[str] | None = None
    credential_mode: str | None = None


NamedManifest: TypeAlias = SkillManifest | CommandManifest | AgentManifest | InstructionManifest
Manifest: TypeAlias = NamedManifest | HookManifest | ProviderManifest
