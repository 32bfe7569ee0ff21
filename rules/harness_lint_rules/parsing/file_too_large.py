from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, rule
from harness_lint.syntax.faults import FaultKind
from harness_lint_rules.parsing._faults import problems_of


@rule("FILE_TOO_LARGE", Severity.WARNING)
def file_too_large(file: File, context: Context) -> Iterator[Problem]:
    """A file is past the limits of size, nesting or YAML aliases.

    It is not checked, and a clean run must not suggest that it was.

    A file that is parsed may have 8 MiB, 200 levels, 500,000 values, and aliases that expand to 10,000
    values. One string of a hook, an MCP server or a permission may have 128 KiB. A file that is only
    searched, such as a script, may have 32 MiB, and a binary one any size.

    Afterwards: the file is checked like any other, or is left out on purpose.

    Bad:
        $ yes 'Keep it short.' | head -c 9000000 > AGENTS.md

    Good:
        # AGENTS.md
        Keep it short.
    """
    return problems_of(file, FaultKind.LIMIT, "this file was not checked: {cause}")
