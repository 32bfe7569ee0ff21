"""What the rules about unreadable files share."""

from collections.abc import Iterator

from harness_lint.engine.rule import File, Fix, Problem
from harness_lint.syntax.changes import TextChange
from harness_lint.syntax.faults import FaultKind


def problems_of(file: File, kind: FaultKind, message: str) -> Iterator[Problem]:
    """Yield each harness's first fault of this kind, since later ones mostly follow from it.

    The message may hold `{harness}`, `{release}` and `{cause}`.
    """
    reported = set()
    for harness, fault in file.faults:
        if fault.kind is kind and harness.id not in reported:
            reported.add(harness.id)
            text = message.format(harness=harness.title, release=harness.release, cause=fault.cause)
            fix = Fix(TextChange(fault.repair.edits)) if fault.repair else None
            yield Problem(
                fault.span, text, fault.remedy, harness, identity=fault.former_cause or fault.cause, fix=fix
            )
