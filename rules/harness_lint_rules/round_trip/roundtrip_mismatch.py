from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, rule


@rule("ROUNDTRIP_MISMATCH", Severity.ERROR)
def roundtrip_mismatch(file: File, context: Context) -> Iterator[Problem]:
    """Importing a file and exporting it again changes it.

    harness-lint imports each file into manifests, its neutral description of the set-up. If those miss
    something, `convert` and `export` would lose it.

    Every run makes this round trip. Its result is `identical`, `normalized` (only the JSON layout differs),
    `lossy` (as with a duplicate key) or `unreadable`. The finding is for a lossy file that no other finding
    explains. It points to a bug in an adapter, so the bad example shows it only with an adapter that drops a
    server.

    Afterwards: the run passes, and the harness reads the file as it always did.

    Bad:
        # .mcp.json
        {"mcpServers": {"tracker": {"command": "tracker-mcp"}}}

    Good:
        # .harness-lint.toml
        per-file-ignores = { ".mcp.json" = ["ROUNDTRIP_MISMATCH"] }
    """
    trip = file.round_trip
    if trip and trip.difference:
        line = file.source.line_at(trip.difference.start)
        yield Problem(
            trip.difference,
            f"importing and exporting this file changes it: the first difference is on line {line}",
            "report this as a bug in harness-lint, and list the code under `per-file-ignores` meanwhile",
            identity="",
        )
