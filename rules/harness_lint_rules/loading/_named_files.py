"""Find the files that a config's settings name."""

import posixpath
import re
from collections.abc import Iterator

from harness_lint.engine.rule import Load
from harness_lint.formats.file_format import FileFormat
from harness_lint.formats.imports import named_from
from harness_lint.project.project import Project
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.quirks import NamedPath
from harness_lint.syntax.document import Document
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import select_strings, strings

# Not a URL, a variable, or a path from a home folder or a drive.
_RELATIVE = regex(r"[^/~\\:${}%][^\\:${}%]*")


def files_named_in(document: Document, file_format: FileFormat, found_file: FoundFile) -> Iterator[NamedPath]:
    yield from file_format.quirks.named_paths(document.value, found_file)
    for setting in file_format.quirks.named_files:
        folder = found_file.path_match.project if setting.from_project else posixpath.dirname(found_file.path)
        for keys, name in select_strings(document.value, setting.pattern):
            if _RELATIVE.fullmatch(name) and re.fullmatch(setting.only, name):
                yield NamedPath(keys, name, posixpath.normpath(posixpath.join(folder, name)), setting.effect)
    for keys, text in strings(document.value) if "<file>" in file_format.references.pattern else ():
        for reference in re.finditer(file_format.references.pattern, text):
            if (name := reference["file"]) and _RELATIVE.fullmatch(name):
                yield NamedPath(keys, name, named_from(found_file.path, name), "refuses this config")


def is_declared(load: Load, project: Project) -> bool:
    """Whether a config file of the same harness names this file."""
    return any(
        named.path == load.found.path
        for config, document in project.configs_above(load.harness, load.found.path_match.project)
        for named in files_named_in(document, config.format, config.found)
    )
