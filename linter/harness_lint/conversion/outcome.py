"""The result of a conversion."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from harness_lint.adapters.errors import NotConvertibleError
from harness_lint.discovery.items import PrimitiveKind
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.values import Value

Fate: TypeAlias = Literal["carried", "already loaded", "lost"]
Kind: TypeAlias = PrimitiveKind | Literal["deny rule"]


class Outcome(NamedTuple):
    """What became of one primitive. No field holds a secret."""

    kind: Kind
    name: str
    path: str
    line: int
    fate: Fate
    notes: Sequence[str] = ()
    """Why the primitive was left out, or else what it lost in the conversion."""
    variables: Sequence[str] = ()
    """The environment variables that replace its secrets."""


class Conversion(NamedTuple):
    files: dict[str, bytes]
    """The new content of each file that changes."""
    outcomes: list[Outcome]
    """One outcome for each of the source's primitives."""
    settings: dict[str, list[str]]
    """For each config file, the keys that are plain settings and so are not converted."""
    copied_from: dict[str, str]
    """The path that each supporting file was copied from. The copy gets that file's mode."""


class Addition(NamedTuple):
    """A new file, or a new entry in a config file."""

    path: str
    value: Value
    """The file's bytes, or the entry."""
    keys: tuple[str, ...] = ()
    is_member: bool = False
    """Whether the entry joins the list at the keys. Otherwise it is the value there."""


class Step(NamedTuple):
    """The conversion of one primitive or deny rule, with what a sync has to know about it."""

    outcome: Outcome
    additions: Sequence[Addition] = ()
    error: NotConvertibleError | None = None
    gaps: Sequence[str] = ()
    """For a deny rule or a hook that can stop something, why the target lacks all or a part of that."""
    more_sources: Sequence[str] = ()
    """The files, besides the primitive's own, that its copy is made from."""


class BrokenSourceError(NotConvertibleError):
    """The primitive has a mistake that its author has yet to correct."""


class CopyHasFindingError(BrokenSourceError):
    """The primitive can be read, but its copy would not pass the lint."""


class NameTakenError(NotConvertibleError):
    """The target has a namesake with other content."""

    def __init__(self, path: str, message: str = "") -> None:
        super().__init__(message or f"{path} already has this name with different content, and is left alone")
        self.path = path


def label_of(kind: str, name: str) -> str:
    return f"{'MCP server' if kind == 'server' else kind} {name}".rstrip()


def unreadable(fault: Fault) -> BrokenSourceError:
    return BrokenSourceError(f"the file cannot be read: {fault.cause}")
