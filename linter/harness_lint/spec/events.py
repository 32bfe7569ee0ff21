"""When a hook runs, whatever a harness calls that."""

from enum import Enum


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


AT_A_TOOL = (Moment.BEFORE_TOOL, Moment.AFTER_TOOL, Moment.TOOL_FAILED, Moment.PERMISSION_ASKED)
"""Where a matcher is compared with a tool's name."""
WITH_NOTHING_TO_MATCH = (Moment.PROMPT_SENT, Moment.TURN_ENDS)
"""Where a hook runs whatever its matcher."""
