from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, rule
from harness_lint.syntax.faults import FaultKind
from harness_lint_rules.parsing._faults import problems_of


@rule("CONFIG_TOML_INVALID", Severity.ERROR)
def config_toml_invalid(file: File, context: Context) -> Iterator[Problem]:
    """A TOML file does not parse as TOML 1.1.

    The harness skips the file, or refuses to start.

    Afterwards: everything in the file takes effect, and the other rules check it.

    Bad:
        # .gemini/commands/review.toml
        prompt = Review the diff.

    Good:
        # .gemini/commands/review.toml
        prompt = "Review the diff."
    """
    return problems_of(file, FaultKind.TOML, "{harness} cannot read this file: {cause}")
