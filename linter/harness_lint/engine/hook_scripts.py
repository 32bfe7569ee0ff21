"""Find the scripts inside the repository that hooks run."""

import posixpath
import re
from collections.abc import Iterator

from harness_lint.primitives.exchange import Imported, Site
from harness_lint.primitives.located import Command, Use

_INTERPRETER = re.compile(
    r"(?:(?:ba|z|da|k|fi)?sh|source|\.|python[\d.]*|py|uvx?|poetry|node|nodejs|npx|tsx|ts-node|bunx?|deno"
    r"|ruby|perl|php|go|dotnet|pwsh|powershell|osascript)(?:\.exe)?"
)
# However a harness names the project's folder, it is a variable or a substitution before a slash.
_FOLDER_VARIABLE = re.compile(r"\A(?:\$\w+|\$\{[^}]*\}|\$\(.*\)|%\w+%|\$env:\w+)/")
_HOME = re.compile(r"\$\{?HOME\b|%USERPROFILE%")


def scripts_of(imported: Imported) -> Iterator[str]:
    for command in imported.commands:
        if command.is_hook:
            yield from _scripts(command, imported.site)


def _scripts(command: Command, site: Site) -> Iterator[str]:
    """The program, or the first file after an interpreter. A file that is merely an argument is not run."""
    is_interpreted = False
    for word in command.words:
        if (word.use is Use.PATH or is_interpreted) and (path := _file_named(word.text, site)):
            yield path
            return
        is_interpreted = is_interpreted or bool(_INTERPRETER.fullmatch(posixpath.basename(word.text)))


def _file_named(word: str, site: Site) -> str | None:
    if _HOME.match(word):
        return None
    relative = _FOLDER_VARIABLE.sub("", word.replace("\\", "/"))
    folders = (site.spot.project, "", posixpath.dirname(site.path))
    paths = (posixpath.normpath(posixpath.join(folder, relative)) for folder in folders)
    return next((path for path in paths if site.files.get(path)), None)
