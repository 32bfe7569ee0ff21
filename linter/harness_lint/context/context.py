"""All that one harness takes, from each kind of file."""

from harness_lint.context.instructions import instructions_of
from harness_lint.context.listings import listings_of
from harness_lint.context.part import ContextPart
from harness_lint.context.start import Start
from harness_lint.context.tools import tools_of


def context_of(start: Start) -> list[ContextPart]:
    listings = listings_of(start)
    return [*instructions_of(start), *(each.part for each in listings), *tools_of(start, listings)]
