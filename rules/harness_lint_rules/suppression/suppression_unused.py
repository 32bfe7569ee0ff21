from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, quoted, rule
from harness_lint.errors import advice_for


@rule("SUPPRESSION_UNUSED", Severity.INFO, runs_last=True)
def suppression_unused(file: File, context: Context) -> Iterator[Problem]:
    """A `harness-lint: ignore` comment hides nothing.

    It would hide a real fault that lands on its line or the next one.

    A comment for a rule that did not run is not reported, and nor is one in a code block in Markdown, which
    may be an example.

    Afterwards: each comment that remains stands for a finding that somebody chose to keep.

    Bad:
        # AGENTS.md
        Run the tests. <!-- harness-lint: ignore ABSOLUTE_PATH -->

    Good:
        # AGENTS.md
        Run the tests.
    """
    for code, at, _, may_be_an_example in file.suppressions.unused:
        if may_be_an_example:
            continue
        if not code:
            yield Problem(at, "this comment names no rule, so it hides nothing", "put a rule's code after it")
        elif code not in context.codes:
            message = f"{quoted(code)} is not a rule, so this comment hides nothing"
            yield Problem(at, message, advice_for(code, context.codes))
        else:
            message = f"there is no {code} on this line or the next, so this comment hides nothing"
            yield Problem(at, message, "delete it, or move it to the line above the finding")
