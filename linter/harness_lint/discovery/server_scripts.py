"""Find the script that an MCP server cannot start without."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.scripts import PLAIN_PATH, document_of, is_plain_path, surely_run
from harness_lint.formats.commands import UsedString
from harness_lint.syntax.text import Span


class ServerScript(NamedTuple):
    at: Span
    path: str
    """The path from the root."""
    interpreter: str
    """Such as "node", or "" if the script is the program."""


def scripts_of_servers(file: HarnessFile) -> Iterator[ServerScript]:
    """Yield each script that an MCP server is sure to run."""
    for command in file.contents.commands:
        if command.is_hook or command.is_a_pattern or command.cd:
            continue
        word, interpreter = surely_run(command.from_the_program)
        if word and file.search_path.at_home:
            # No shell starts a server, so nothing expands a `~`.
            if (path := file.path_from_home(word.text)) and word.text[0] != "~" and is_plain_path(path, file):
                yield _server_script(file, word, path, interpreter)
        elif word:
            folder, name = (_from_the_project(each, file) for each in (command.folder or ".", word.text))
            is_from_the_project = name != word.text
            if PLAIN_PATH.fullmatch(name) and (is_from_the_project or PLAIN_PATH.fullmatch(folder)):
                start = "" if is_from_the_project else folder
                path = posixpath.normpath(posixpath.join(file.project, start, name))
                yield _server_script(file, word, path, interpreter)


def _server_script(file: HarnessFile, word: UsedString, path: str, interpreter: str) -> ServerScript:
    document = document_of(file)
    return ServerScript(document.narrow(document.value_span(word.keys), word.text), path, interpreter)


def _from_the_project(path: str, file: HarnessFile) -> str:
    """Put "." for the variable by which the file refers to its project's folder."""
    variable = re.match(file.format.references.pattern, path)
    return "." + path[variable.end() :] if variable and variable.lastgroup == "root" else path
