"""What a pin holds. It has no sizes, hashes or line numbers: with those, any two changes would conflict."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from harness_lint.context.part import ContextPart, Role
from harness_lint.secrets.quoting import safe_name
from harness_lint.syntax.text import Span

FORMAT = "harness-lint-pin/1"
NOTICE = "Generated, do not edit: run `harness-lint pin`."


class Pointer(NamedTuple):
    """Where another pin holds an entry's text."""

    pin: str
    """From the folder of the pins."""
    label: str


@dataclass(frozen=True)
class PinEntry:
    role: Role
    name: str
    source: str
    """The path, masked."""
    notes: tuple[str, ...] = ()
    text: str = ""
    same_as: Pointer | None = None
    at: Span = field(default=Span(0, 0), compare=False)
    """Where it stands, in a pin that was read."""

    @property
    def label(self) -> str:
        """No two entries of a pin have the same."""
        return f"{self.role.value} {self.name and f'`{self.name}` in '}`{self.source}`"


class UnreadablePinError(Exception):
    def __init__(self, at: Span, cause: str) -> None:
        self.at, self.cause = at, cause


def entries_of(parts: list[ContextPart]) -> Iterator[tuple[PinEntry, ContextPart]]:
    """One for each part that is given. Those that would share a label are numbered."""
    seen: Counter[tuple[Role, str, str]] = Counter()
    for part in parts:
        is_blank = part.role is Role.INSTRUCTION and not (part.text or part.name)
        if not part.loss and not is_blank:
            seen[key := (part.role, part.name, safe_name(part.path))] += 1
            name = part.name if seen[key] == 1 else f"{part.name} ({seen[key]})"
            yield PinEntry(part.role, name, key[2], part.notes, part.text), part


def require_format(found: object, at: Span) -> None:
    if found != FORMAT:
        raise UnreadablePinError(at, f'its format is not "{FORMAT}", so another release may have written it')
