"""Why a file, or a part of it, cannot be read."""

import re
from enum import Enum, auto
from typing import NamedTuple

from harness_lint.syntax.text import START_OF_FILE, Edit, Span
from harness_lint.syntax.values import Value

MAX_BYTES = 8 << 20
MAX_SEARCHED_BYTES = 32 << 20
"""The size limit for a file that is only searched, and not parsed."""
MAX_SETTING = 128 << 10
"""The length limit for one string of a hook, an MCP server or the like. Linux refuses a longer argument."""
MAX_DEPTH = 200
MAX_VALUES = 500_000
_SPLIT_IT = "split the file, or list it under `exclude`"


class FaultKind(Enum):
    JSON = auto()
    TOML = auto()
    YAML = auto()
    FRONTMATTER = auto()
    PERMISSION_RULES = auto()
    """A file of rules in a language of its own."""
    ENCODING = auto()
    LIMIT = auto()


class Repair(NamedTuple):
    """The edits that make a file parse, where what its author meant is beyond doubt."""

    edits: list[Edit]
    value: Value


class Fault(NamedTuple):
    """Why a file cannot be read, and what to do. Neither text ever quotes the file."""

    kind: FaultKind
    span: Span
    cause: str
    remedy: str
    repair: Repair | None = None
    former_cause: str = ""
    """The cause as earlier releases worded it, by which a baseline knows the fault."""


class UnreadableError(Exception):
    """Raised by a reader that cannot go on."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.cause)
        self.fault = fault


def too_deep(offset: int) -> UnreadableError:
    cause = f"it nests more than {MAX_DEPTH} levels deep"
    return UnreadableError(Fault(FaultKind.LIMIT, Span(offset, offset + 1), cause, "flatten the structure"))


def too_many() -> UnreadableError:
    return UnreadableError(
        Fault(FaultKind.LIMIT, START_OF_FILE, f"it has over {MAX_VALUES:,} values", _SPLIT_IT)
    )


def too_large(limit: int) -> Fault:
    return Fault(FaultKind.LIMIT, START_OF_FILE, f"it is larger than {limit >> 20} MiB", _SPLIT_IT)


def too_long(span: Span) -> Fault:
    cause = f"this value is longer than {MAX_SETTING >> 10} KiB"
    return Fault(FaultKind.LIMIT, Span(span.start, span.start + 1), cause, "move it into a file of its own")


def blaming_a_fence(fault: Fault, text: str) -> Fault:
    """Name the real cause if a config was pasted from Markdown, along with the fence around it."""
    if fault.kind not in (FaultKind.JSON, FaultKind.TOML, FaultKind.YAML) or not text.startswith(
        "```", fault.span.start
    ):
        return fault
    remedy = "delete each line that starts with ```"
    return fault._replace(cause="a Markdown code fence", remedy=remedy, former_cause=fault.cause)


def common_mistake_at(text: str, offset: int, kind: FaultKind) -> Fault | None:
    """Return the fault if a parser stopped at a mistake that any syntax can have, such as `<<<<<<<`."""
    if marker := re.match(r"<{7}|={7}|>{7}|\|{7}", text[offset : offset + 7]):
        span = Span(*marker.span()).shifted(offset)
        return Fault(kind, span, "a merge conflict marker", "resolve the conflict and delete the markers")
    span = Span(offset, min(offset + 1, len(text)))
    character = span.of(text)
    if character and character in "\u201c\u201d\u201e\u2018\u2019":
        return Fault(kind, span, "a curly quote", 'type a straight quote: "')
    if character and character in "\u00a0\u200b\u202f\u3000\ufeff":
        return Fault(kind, span, f"an invisible character, U+{ord(character):04X}", "type a plain space")
    return None
