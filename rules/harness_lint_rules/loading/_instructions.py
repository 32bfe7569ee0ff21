"""What the rules about instruction files share."""

from harness_lint.engine.rule import Load
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.file_format import FileFormat
from harness_lint.manifests.types import InstructionManifest


def is_an_instruction(file_format: FileFormat) -> bool:
    return isinstance(file_format, EntryFile) and file_format.entry.kind is InstructionManifest


def follows_imports(load: Load) -> bool:
    return bool(load.harness.imports) and is_an_instruction(load.format)
