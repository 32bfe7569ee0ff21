from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, Span, rule
from harness_lint.syntax.markdown import PartKind
from harness_lint.syntax.regex import regex

# Some agents are taught an edit format whose markers are `<<<<<<< SEARCH` and `>>>>>>> REPLACE`.
_START = regex(r"(?m)^<{7} (?!SEARCH|ORIGINAL)")
_END = regex(r"(?m)^>{7} ")
_PROSE_OR_SCRIPT = regex(r".*\.(?:mdc?|sh|py|[cm]?[jt]s|ps1)")


@rule("CONFLICT_MARKER", Severity.ERROR, merges_from=2)
def conflict_marker(file: File, context: Context) -> Iterator[Problem]:
    """Instructions, a skill or a script still hold the markers of a merge conflict.

    The model is given both sides as if both held, and a script does not run.

    Markers in a block of code pass, since they may be an example. In a config, the rule for its syntax
    reports them.

    Afterwards: the file says one thing.

    Bad:
        # AGENTS.md
        <<<<<<< HEAD
        Install with pnpm.
        =======
        Install with npm.
        >>>>>>> topic

    Good:
        # AGENTS.md
        Install with pnpm.
    """
    is_read = file.loads or file.run_by or _PROSE_OR_SCRIPT.fullmatch(file.path)
    if file.faults or not is_read or file.source.is_binary or "<<<<<<< " not in (text := file.source.text):
        return
    last_end = max((each.start() for each in _END.finditer(text)), default=0)
    for start in _START.finditer(text, 0, last_end):
        if file.markdown.kind_at(start.start()) is not PartKind.CODE_BLOCK:
            at = Span(start.start(), start.end() - 1)
            yield Problem(
                at,
                "this merge conflict was never resolved",
                "keep one side, and delete the markers",
                cause=file.path,
            )
