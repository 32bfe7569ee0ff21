"""One thing that a harness is given, or nearly. No field but the path holds a secret."""

import json
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from harness_lint.syntax.control_characters import escaped_lines
from harness_lint.syntax.source import Source
from harness_lint.syntax.values import Value

CUT_OFF = "cut off at"
"""How the note starts that a part has when only its beginning is given."""


class Role(str, Enum):
    INSTRUCTION = "instruction"
    RULE = "rule"
    """One that the model chooses by its description."""
    SKILL = "skill"
    AGENT = "agent"
    COMMAND = "command"
    SERVER = "server"
    HOOK = "hook"
    PERMISSIONS = "permissions"
    TOOL_LIST = "tool list"
    CONFIG = "config"
    """One that cannot be read, so that its parts are not known."""

    @property
    def is_words(self) -> bool:
        """Whether such a part's text is prose. That of the others is JSON."""
        return self in (Role.INSTRUCTION, Role.RULE, Role.SKILL, Role.AGENT, Role.COMMAND)


class ContextPart(NamedTuple):
    role: Role
    name: str
    """Empty for a whole file."""
    path: str
    """That of the real file, whichever link leads to it."""
    line: int = 1
    text: str = ""
    size: int = 0
    """The bytes that are given, with LF for each line break."""
    notes: tuple[str, ...] = ()
    """Each file that has a say in whether and how the part is given stands in them as `code`."""
    loss: str = ""
    """Why the part is not given."""
    dropped: int = 0
    """The bytes that are cut off."""
    launch: str = ""
    """A server's command or URL."""
    imports: Sequence["Import"] = ()

    def lost(self, why: str) -> "ContextPart":
        return self._replace(text="", size=0, loss=why)

    def noting(self, note: str) -> "ContextPart":
        return self._replace(notes=(*self.notes, note))


class Import(NamedTuple):
    part: ContextPart
    after: int | None
    """The line of the file that it follows. None for the last."""


def flattened(parts: Iterable[ContextPart]) -> Iterator[ContextPart]:
    for part in parts:
        yield part
        yield from flattened(each.part for each in part.imports)


def size_of(text: str) -> int:
    return len(Source("", text).data)


def json_lines(value: Value) -> str:
    return escaped_lines(json.dumps(value, indent=2, ensure_ascii=False))
