"""What a review lists."""

from enum import Enum
from typing import NamedTuple


class Effect(str, Enum):
    """What a change does to an agent, in the order in which a review lists them."""

    WIDENED = "widened"
    """Something new or different runs, more may be allowed, or more findings are hidden."""
    CHANGED = "changed"
    NARROWED = "narrowed"
    """Less runs, or less is sure to be allowed."""


class Area(str, Enum):
    RUNS = "runs"
    ALLOWED = "allowed"
    HIDDEN = "hidden"
    """Findings that harness-lint's own config, baseline or comments hide."""
    TOLD = "told"
    """What the model is told, and the settings that belong to no other area."""


class Change(NamedTuple):
    """One entry of a review. Secrets are already masked in its path, message and diff."""

    effect: Effect
    area: Area
    path: str
    line: int
    is_in_base: bool
    """Whether the path and the line are those of the base, because the thing is gone."""
    message: str
    """Each name from the reviewed files stands between backticks, and holds none."""
    diff: tuple[str, ...]
    """Lines that start with `-`, `+` or a space."""


class Review(NamedTuple):
    changes: list[Change]
    """The widest first."""
    base: str | None
    """The commit that was compared with. Without one, the changes are all that a folder holds."""

    def reaches(self, threshold: Effect) -> bool:
        """Any change at all reaches `changed`."""
        return any(threshold in (each.effect, Effect.CHANGED) for each in self.changes)
