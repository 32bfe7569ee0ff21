"""Lint, import and export the files that steer AI coding agents."""

from typing import TYPE_CHECKING

from harness_lint.adapters.conversion import convert
from harness_lint.adapters.conversion.outcome import Conversion, Outcome
from harness_lint.adapters.exporting import export_to
from harness_lint.adapters.importing import ImportResult, import_from
from harness_lint.adapters.own_export import ExportResult
from harness_lint.adapters.permissions import disposition, export_permission
from harness_lint.manifests.errors import InvalidInputError
from harness_lint.manifests.policy import Policy, PolicyTool
from harness_lint.manifests.types import (
    AgentManifest,
    CommandManifest,
    FileRef,
    HookManifest,
    InstructionManifest,
    Manifest,
    ProviderManifest,
    SkillManifest,
)
from harness_lint.manifests.warnings import AdapterWarning

if TYPE_CHECKING:
    from harness_lint.manifests.serialization import dump_manifests, load_manifests, load_policy
else:

    def __getattr__(name: str) -> object:
        """The names that need pydantic, which the lint must not wait for."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from harness_lint.manifests import serialization

        return getattr(serialization, name)


__version__ = "0.1.0"

__all__ = [
    "AdapterWarning",
    "AgentManifest",
    "CommandManifest",
    "Conversion",
    "ExportResult",
    "FileRef",
    "HookManifest",
    "ImportResult",
    "InstructionManifest",
    "InvalidInputError",
    "Manifest",
    "Outcome",
    "Policy",
    "PolicyTool",
    "ProviderManifest",
    "SkillManifest",
    "convert",
    "disposition",
    "dump_manifests",
    "export_permission",
    "export_to",
    "import_from",
    "load_manifests",
    "load_policy",
]
