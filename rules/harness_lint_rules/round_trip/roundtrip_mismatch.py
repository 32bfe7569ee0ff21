from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, rule


@rule("ROUNDTRIP_MISMATCH", Severity.ERROR)
def roundtrip_mismatch(file: File, context: Context) -> Iterator[Problem]:
    """A file that is exported from its manifests differs from the one that was imported.

    The manifests miss something that the file says, so whatever is built on them would lose it.

    Afterwards: the run passes, and the harness reads the file as it always did.
    """
    trip = file.round_trip
    if trip and trip.difference:
        line = file.source.line_at(trip.difference.start)
        yield Problem(
            trip.difference,
            f"this file does not come back from its manifests: the first difference is on line {line}",
            "report this as a bug in harness-lint, and list the code under `per-file-ignores` meanwhile",
            identity="",
        )
