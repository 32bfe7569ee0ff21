"""What a conversion gives."""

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
    """Why it is lost; or else what it lost on the way."""
    variables: Sequence[str] = ()
    """Those that take the place of its secrets."""


class Conversion(NamedTuple):
    files: dict[str, bytes]
    """The new content of each file that changes."""
    outcomes: list[Outcome]
    """One for each of the source's primitives."""
    settings: dict[str, list[str]]
    """The keys of each config file that are no primitives, and so are not carried."""
    copied_from: dict[str, str]
    """The origin of each supporting file, whose mode it should have."""


def unreadable(fault: Fault) -> NotConvertibleError:
    return NotConvertibleError(f"the file cannot be read: {fault.cause}")
