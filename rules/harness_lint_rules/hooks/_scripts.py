"""Find the words of a hook that surely name a script inside the repository."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from harness_lint.discovery.scripts import INTERPRETER
from harness_lint.engine.rule import Load
from harness_lint.formats.commands import UsedString
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.hooks import HookSection
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span
from harness_lint.syntax.values import KeyPath, value_at

_TOP_LEVEL = r"\$\(git rev-parse --show-toplevel\)|\$PWD\b|\$\{PWD\}|\$\(pwd\)"
# Any other flag may take a value, or move to another folder.
_BEFORE_THE_SCRIPT = regex(
    r"run|-[Aequxy]{1,3}|--(?:quiet|script|yes|no-project|allow-[a-z]+)|-NoProfile|-File"
)
_RUNS_A_PACKAGE = ("npx", "bunx", "uvx")
_TAKES_CODE = regex(r"(?:node|bun|ruby|perl|osascript|tsx) -e")
_SCRIPT = regex(r".+\.(?:(?:ba|z)?sh|fish|py|[cm]?[jt]s|rb|pl|php|go|ps1)")
_PLAIN_PATH = regex(r"[\w.][\w./ +-]*")


class Run(NamedTuple):
    """One script that a hook runs."""

    at: Span
    name: str
    """Its path from the project's folder."""
    paths: list[str]
    """Where it may be, the likeliest first."""
    is_direct: bool
    """Whether it is the program itself, with no interpreter before it."""
    line: str
    is_adrift: bool
    """Whether it is a relative path in a plugin, which starts in a project that we know nothing of."""


def runs_of(load: Load) -> Iterator[Run]:
    commands = [command for command in load.imported.commands if command.is_hook]
    if not commands:
        return
    roots = [section.dialect.root_pattern for section in load.sections(HookSection)]
    root = re.compile(f"(?:{'|'.join(roots if load.search_path.published else [_TOP_LEVEL, *roots])})(?:/|$)")
    for command in commands:
        words = command.from_the_program
        if not (words and _is_posix(load, words[0].keys)):
            continue
        if not (word := _script_among(words)):
            continue
        start = root.match(word.text)
        name = word.text[start.end() :] if start else posixpath.join(command.folder, word.text)
        if _PLAIN_PATH.fullmatch(name) and (start or not command.cd or root.fullmatch(command.cd)):
            yield Run(
                load.document.narrow(load.document.value_span(word.keys), name if start else word.text),
                posixpath.normpath(name),
                _paths(load, name),
                is_direct=word is words[0],
                line=value_at(load.document.value, word.keys),
                is_adrift=load.search_path.published and not start and not command.cd,
            )


def _is_posix(load: Load, keys: KeyPath) -> bool:
    holder = value_at(load.document.value, keys[:-1])
    return keys in load.imported.shell_lines or (isinstance(holder, dict) and "args" in holder)


def _script_among(words: list[UsedString]) -> UsedString | None:
    """A program that has a folder, or the script that an interpreter is given first."""
    if not INTERPRETER.fullmatch(interpreter := posixpath.basename(words[0].text)):
        return words[0] if "/" in words[0].text else None
    for word in words[1:]:
        if _TAKES_CODE.fullmatch(f"{interpreter} {word.text}"):
            return None
        if INTERPRETER.fullmatch(word.text):
            interpreter = word.text
        elif not _BEFORE_THE_SCRIPT.fullmatch(word.text):
            return word if interpreter not in _RUNS_A_PACKAGE and _SCRIPT.fullmatch(word.text) else None
    return None


def _paths(load: Load, name: str) -> list[str]:
    """A nested project may be opened by itself or from the root, and a skill may mean its own folder."""
    folders = [load.found.path_match.project]
    if not load.search_path.published:
        folders += ["", *[posixpath.dirname(load.found.path)] * isinstance(load.format, EntryFile)]
    return [posixpath.normpath(posixpath.join(folder, name)) for folder in folders]
