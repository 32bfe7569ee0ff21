"""What the import or the export of one file produces."""

from dataclasses import dataclass, field

from harness_lint.manifests.errors import InvalidInputError
from harness_lint.manifests.types import Manifest
from harness_lint.manifests.warnings import AdapterWarning, WarningCode
from harness_lint.spec.found_file import FoundFile
from harness_lint.syntax.source import Source


@dataclass(eq=False, repr=False)
class FileWarnings:
    """The warnings about one file."""

    found: FoundFile
    warnings: list[AdapterWarning] = field(default_factory=list)

    def warn(self, code: WarningCode, detail: str, path: str = "") -> None:
        self.warnings.append(AdapterWarning(code, path or self.found.path, detail))


@dataclass(eq=False, repr=False)
class Imported(FileWarnings):
    """The manifests that were read from one file."""

    manifests: list[Manifest] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class Exported(FileWarnings):
    """The files that were built from the manifests of one source file."""

    files: dict[str, str | bytes] = field(default_factory=dict)
    copies: dict[str, Source] = field(default_factory=dict)
    """Supporting files, which have no manifest of their own."""

    def put(self, path: str, content: str | bytes) -> None:
        if self.files.setdefault(path, content) != content:
            raise InvalidInputError(f"the `name` or `entry` of two manifests gives the same file, {path}")

    def cannot_express(self, manifest: Manifest, *names: str) -> None:
        """Warn about each of these fields that has a value, since the harness has no key for it."""
        for name in names:
            if getattr(manifest, name) not in (None, []):
                self.warn("NO_HARNESS_PROJECTION", f"`{name}` of a {manifest.kind} has no key here")
