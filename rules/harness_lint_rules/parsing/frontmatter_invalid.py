from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, rule
from harness_lint.syntax.faults import FaultKind
from harness_lint_rules.parsing.faults import problems_of


@rule("FRONTMATTER_INVALID", Severity.ERROR)
def frontmatter_invalid(file: File, context: Context) -> Iterator[Problem]:
    """Frontmatter never closes, or has a line that even a lax reader cannot place.

    The harness loads the file without its keys, or not at all.

    Afterwards: the harness sees the file's name, description and other keys.
    """
    return problems_of(file, FaultKind.FRONTMATTER, "{harness} cannot read this frontmatter: {cause}")
