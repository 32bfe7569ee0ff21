"""Lint, import and export the files that steer AI coding agents."""

from importlib import import_module

# Importing `typing` here would let `python -m` load it from the repository that is being linted.
TYPE_CHECKING = False

# The command also starts by importing this package, so each public name is imported only when it is used.
_ON_FIRST_USE = {
    "conversion.converting": ("convert",),
    "conversion.outcome": ("Conversion", "Outcome"),
    "conversion.exporting": ("export_to",),
    "adapters.importing": ("ImportResult", "import_from"),
    "adapters.own_export": ("ExportResult",),
    "adapters.permissions": ("disposition", "export_permission"),
    "manifests.errors": ("InvalidInputError",),
    "manifests.policy": ("Policy", "PolicyTool"),
    "manifests.serialization": ("dump_manifests", "load_manifests", "load_policy"),
    "manifests.types": (
        "AgentManifest",
        "CommandManifest",
        "FileRef",
        "HookManifest",
        "InstructionManifest",
        "Manifest",
        "ProviderManifest",
        "SkillManifest",
    ),
    "manifests.warnings": ("AdapterWarning",),
}

if TYPE_CHECKING:
    from harness_lint.adapters.importing import ImportResult, import_from
    from harness_lint.adapters.own_export import ExportResult
    from harness_lint.adapters.permissions import disposition, export_permission
    from harness_lint.conversion.converting import convert
    from harness_lint.conversion.exporting import export_to
    from harness_lint.conversion.outcome import Conversion, Outcome
    from harness_lint.manifests.errors import InvalidInputError
    from harness_lint.manifests.policy import Policy, PolicyTool
    from harness_lint.manifests.serialization import dump_manifests, load_manifests, load_policy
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
else:

    def __getattr__(name: str) -> object:
        for module, names in _ON_FIRST_USE.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
