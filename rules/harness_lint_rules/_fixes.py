"""When a rule may offer a fix."""

from harness_lint.engine.rule import File, Fix
from harness_lint.syntax.changes import Change


def fix_unless_shared(file: File, change: Change | None) -> Fix | None:
    """Through a link, another harness may need the text just as it is."""
    return Fix(change) if change and len({load.harness.id for load in file.loads}) == 1 else None
