from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, quoted, rule


@rule("DUPLICATE_KEY", Severity.ERROR)
def duplicate_key(file: File, context: Context) -> Iterator[Problem]:
    """A key appears twice in one table.

    The later value replaces the earlier one without a warning. A merge often leaves two `hooks` or two `env`.

    Afterwards: what the file says is what the harness does.

    Bad:
        # .claude/settings.json
        {"env": {"CI": "1"}, "env": {"TZ": "UTC"}}

    Good:
        # .claude/settings.json
        {"env": {"CI": "1", "TZ": "UTC"}}
    """
    for load in file.loads:
        for name, earlier, later in load.document.duplicates:
            line = file.source.line_at(earlier.start)
            yield Problem(
                later,
                f"{quoted(name)} is written twice, so its value on line {line} is lost",
                "merge the two values under one key, or delete one",
                load.harness,
            )
