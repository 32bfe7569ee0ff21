"""Everything that one harness loads at its start, as `context` and the pins show it."""

from harness_lint.context.instructions import instruction_part
from harness_lint.context.listings import listed_definitions, listing_part
from harness_lint.context.part import ContextPart
from harness_lint.context.tools import tool_parts
from harness_lint.discovery.start import Start
from harness_lint.secrets.quoting import Quoter


def context_of(start: Start, quoter: Quoter) -> list[ContextPart]:
    return [
        *(instruction_part(each, start, quoter) for each in start.instructions),
        *(listing_part(each, start, quoter) for each in listed_definitions(start)),
        *tool_parts(start, quoter),
    ]
