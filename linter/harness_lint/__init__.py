"""Lint, import and export the files that steer AI coding agents."""

from harness_lint.adapters.exporting import ExportResult, export_to
from harness_lint.adapters.importing import ImportResult, import_from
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

__version__ = "0.1.0"

__all__ = [
    "AdapterWarning",
    "AgentManifest",
    "CommandManifest",
    "ExportResult",
    "FileRef",
    "HookManifest",
    "ImportResult",
    "InstructionManifest",
    "Manifest",
    "ProviderManifest",
    "SkillManifest",
    "export_to",
    "import_from",
]
