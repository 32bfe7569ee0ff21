"""One entry in the output of `context` or in a pin: something that a harness loads, or finds and skips."""

import json
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.secrets.quoting import Quoter, in_backticks
from harness_lint.syntax.control_characters import escaped_lines
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Span, with_lf
from harness_lint.syntax.values import Value


class Role(str, Enum):
    INSTRUCTION = "instruction"
    RULE = "rule"
    """A rule that the model chooses by its description."""
    SKILL = "skill"
    AGENT = "agent"
    COMMAND = "command"
    SERVER = "server"
    HOOK = "hook"
    PERMISSIONS = "permissions"
    TOOL_LIST = "tool list"
    SETTING = "settings"
    """The settings that run a command or load code."""
    CONFIG = "config"
    """A config file that cannot be read, so that what it holds is not known."""

    @property
    def is_prose(self) -> bool:
        """Whether the text of a part with this role is prose. Otherwise it is JSON."""
        return self in (Role.INSTRUCTION, Role.RULE, Role.SKILL, Role.AGENT, Role.COMMAND)


class ContextPart(NamedTuple):
    """Secrets are masked in every field but the path."""

    role: Role
    name: str
    """Empty for a whole file."""
    path: str
    """The path of the real file, whichever link leads to it."""
    line: int = 1
    text: str = ""
    size: int = 0
    """How many bytes the model gets, with each line break counted as LF."""
    notes: tuple[str, ...] = ()
    """A note names in backticks each other file that decides whether and how this part is loaded."""
    loss: str = ""
    """Why the part is not loaded, or "" if it is."""
    dropped: int = 0
    """How many bytes are cut off."""
    launch: str = ""
    """An MCP server's command or URL."""
    imports: Sequence["ImportedPart"] = ()

    @classmethod
    def of(cls, file: HarnessFile, role: Role, name: str = "", line: int = 1) -> "ContextPart":
        notes = [f"through the link {in_backticks(file.path)}"] if file.source.path != file.path else []
        notes += ["personal"] if file.search_path.personal else []
        return cls(role, name, file.source.path, line, notes=tuple(notes))

    def with_text(self, text: str, quoter: Quoter, *, beside: str, limit: int | None = None) -> "ContextPart":
        """Add the text of one value, cut at `limit` characters. Secrets found in `beside` are masked too."""
        text = with_lf(text).strip()
        kept = text[:limit]
        shown = quoter.prose(text, Span(0, len(kept)), beside)
        return self._replace(text=shown, size=size_of(kept), dropped=size_of(text[len(kept) :]))

    def with_note(self, note: str) -> "ContextPart":
        return self._replace(notes=(*self.notes, note)) if note else self

    def lost(self, why: str) -> "ContextPart":
        return self._replace(text="", size=0, loss=why)


class ImportedPart(NamedTuple):
    part: ContextPart
    after: int | None
    """The line of the importing file after which the text is put, or None if it follows the whole file."""


def flattened(parts: Iterable[ContextPart]) -> Iterator[ContextPart]:
    for part in parts:
        yield part
        yield from flattened(each.part for each in part.imports)


def size_of(text: str) -> int:
    return len(Source("", text).data)


def json_lines(value: Value) -> str:
    return escaped_lines(json.dumps(value, indent=2, ensure_ascii=False))
