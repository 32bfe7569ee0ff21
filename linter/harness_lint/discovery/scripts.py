"""Find the scripts inside the repository that hooks run."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from harness_lint.formats.commands import POSIX_SHELL, Command, Use
from harness_lint.formats.results import Imported
from harness_lint.spec.found_file import FoundFile
from harness_lint.syntax.regex import regex

INTERPRETER = regex(
    rf"(?:{POSIX_SHELL}|fish|source|\.|python[\d.]*|py|uvx?|poetry|node|nodejs|npx|tsx|ts-node|bunx?|deno"
    r"|ruby|perl|php|go|dotnet|pwsh|powershell|osascript)(?:\.exe)?"
)
# However a harness names the project's folder, it is a variable or a substitution before a slash.
_FOLDER_VARIABLE = regex(r"\A(?:\$\w+|\$\{[^}]*\}|\$\(.*\)|%\w+%|\$env:\w+)/")
_HOME = regex(r"\$\{?HOME\b|%USERPROFILE%")


class Script(NamedTuple):
    path: str
    needs_lf: bool
    """Whether it is run by its `#!` line or by a POSIX shell."""


def scripts_of(imported: Imported) -> Iterator[Script]:
    """Each file that may well be run, so that it is searched for secrets."""
    for command in imported.commands:
        if command.is_hook:
            yield from _scripts(command, imported.found)


def _scripts(command: Command, found_file: FoundFile) -> Iterator[Script]:
    """The program, or the first file after an interpreter. A file that is merely an argument is not run."""
    interpreter = ""
    for word in command.words:
        if (word.use is Use.PATH or interpreter) and (
            path := _file_named(word.text, command.folder, found_file)
        ):
            yield Script(path, bool(re.fullmatch(f"|{POSIX_SHELL}", interpreter)))
            return
        if INTERPRETER.fullmatch(name := posixpath.basename(word.text)):
            interpreter = name


def _file_named(word: str, start: str, found_file: FoundFile) -> str | None:
    if _HOME.match(word):
        return None
    relative = _FOLDER_VARIABLE.sub("", word.replace("\\", "/"))
    folders = (
        found_file.path_match.project + start,
        found_file.path_match.project,
        "",
        posixpath.dirname(found_file.path),
    )
    paths = (posixpath.normpath(posixpath.join(folder, relative)) for folder in folders)
    return next((path for path in paths if found_file.tree.get(path)), None)
