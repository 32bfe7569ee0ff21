"""The result of a conversion."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from harness_lint.adapters.errors import NotConvertibleError
from harness_lint.discovery.items import PrimitiveKind
from harness_lint.syntax.faults import Fault

Fate: TypeAlias = Literal["carried", "already loaded", "lost"]


class Outcome(NamedTuple):
    """What became of one primitive. No field holds a secret."""

    kind: PrimitiveKind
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


def unreadable(fault: Fault) -> NotConvertibleError:
    return NotConvertibleError(f"the file cannot be read: {fault.cause}")
