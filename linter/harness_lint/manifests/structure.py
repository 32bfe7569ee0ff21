"""The keys of `harnessSpecific` that export reads. Any other is a frontmatter key, and may hold anything."""

from pydantic import BaseModel, ConfigDict, RootModel, StrictInt
from pydantic.alias_generators import to_camel

from harness_lint.manifests.types import HookManifest, Manifest, ProviderManifest


class Shape(RootModel[dict[str, "Shape"]]):
    """The key names of a table, with `{}` in place of each value."""


class _Structure(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="allow")

    path: str = ""
    config_key: str = ""
    shape: Shape = Shape({})


class EntryStructure(_Structure):
    """Where a skill, a command, an agent or an instruction is in its file, and its unmapped keys."""

    had_frontmatter: bool = False
    frontmatter_keys: list[str] = []


class HookStructure(_Structure):
    """Where a hook is in its file, and which keys it has."""

    event_index: StrictInt | None = None
    group_index: StrictInt | None = None
    entry_index: StrictInt | None = None
    group_keys: list[str] = []
    entry_keys: list[str] = []
    matcher: str | None = None


class ProviderStructure(_Structure):
    """Where an MCP server is in its file, which keys it has, and how it is started."""

    command: str | None = None
    args: list[str] | None = None


def structure_of(kind: type[Manifest]) -> type[BaseModel]:
    if kind is HookManifest:
        return HookStructure
    return ProviderStructure if kind is ProviderManifest else EntryStructure
