"""The terms in which a harness is described."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from harness_lint.primitives.location import Location
from harness_lint.primitives.permissions import PermissionFormat
from harness_lint.primitives.place import Place
from harness_lint.primitives.tools import ToolNames


class Moment(Enum):
    """A hook event that several harnesses have, each under its own name."""

    SESSION_STARTS = "session starts"
    SESSION_ENDS = "session ends"
    PROMPT_SENT = "prompt sent"
    BEFORE_TOOL = "before a tool"
    AFTER_TOOL = "after a tool"
    TOOL_FAILED = "tool failed"
    PERMISSION_ASKED = "permission asked"
    TURN_ENDS = "turn ends"
    SUBAGENT_STARTS = "subagent starts"
    SUBAGENT_STOPS = "subagent stops"
    BEFORE_COMPACTION = "before compaction"
    AFTER_COMPACTION = "after compaction"
    NOTIFICATION = "notification"


class Lookup:
    """One location that a harness loads, and how it reads what it finds there."""

    def __init__(
        self,
        pattern: str,
        place: Place,
        *,
        borrowed: bool = False,
        root_only: bool = False,
        unless_beside: str | None = None,
        unless_name_starts: str | None = None,
    ) -> None:
        self.location = Location(pattern)
        self.place = place
        self.borrowed = borrowed
        """Whether the location is shared or another harness's, and so does not show that this one is used."""
        self.root_only = root_only
        self.unless_beside = unless_beside
        self.unless_name_starts = unless_name_starts


class Harness(NamedTuple):
    id: str
    title: str
    lookups: Sequence[Lookup]
    """The first that matches a path takes it."""
    events: Mapping[str, Moment | None]
    """Every event that it fires. None marks one that no other harness has."""
    tools: ToolNames
    permissions: PermissionFormat
    root_in_hooks: str = "."
    """How a hook's command names the project's folder."""
    first_skill_wins: bool = False
    """Whether, of two skills with one name, it loads only that of the earlier lookup."""
    hook_code: Sequence[Location] = ()
    """Scripts that it runs without being told to in a config."""

    def lookup_of(self, path: str) -> Lookup | None:
        return next((lookup for lookup in self.lookups if lookup.location.match(path)), None)

    def event_for(self, moment: Moment | None) -> str | None:
        return next((name for name, own in self.events.items() if moment and own is moment), None)
