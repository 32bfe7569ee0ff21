from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, rule
from harness_lint.syntax.faults import FaultKind
from harness_lint_rules.parsing.faults import problems_of


@rule("FILE_ENCODING", Severity.ERROR)
def file_encoding(file: File, context: Context) -> Iterator[Problem]:
    """A file is not UTF-8.

    Every harness reads UTF-8, so it gets garbled text or a parse error.

    Afterwards: the harness reads the text as it was written.
    """
    return problems_of(file, FaultKind.ENCODING, "{harness} cannot read this file: {cause}")
