"""When a rule may offer a fix."""

from harness_lint.engine.rule import File, Fix
from harness_lint.syntax.changes import Change


def fix_unless_shared(file: File, change: Change | None) -> Fix | None:
    """Return a fix, unless another harness reads the same file through a link and may need it unchanged."""
    owners = {load.harness.id for load in file.loads if not file.is_guest(load)}
    return Fix(change) if change and len(owners) == 1 else None
