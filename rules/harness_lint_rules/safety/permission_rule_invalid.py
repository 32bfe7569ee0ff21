from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Safety, Severity, rule
from harness_lint.syntax.changes import TableChange
from harness_lint.syntax.faults import FaultKind
from harness_lint_rules._fixes import fix_unless_shared
from harness_lint_rules._severity import MANY
from harness_lint_rules.parsing._faults import problems_of


@rule(
    "PERMISSION_RULE_INVALID", Severity.WARNING, fixes=Safety.UNSAFE, merges_from=MANY, security_severity=5.0
)
def permission_rule_invalid(file: File, context: Context) -> Iterator[Problem]:
    """A permission rule is refused, is never consulted, matches nothing, or is overridden.

    Such a deny rule looks like a protection, but has no effect.

    Claude Code compares paths only with `Read(...)` and `Edit(...)`, takes a wildcard in the name of an
    allowed tool only after `mcp__server__`, and skips a rule that is malformed. Such a rule is info if
    another rule has the same effect. In OpenCode the last match wins, so a catch-all belongs first. A mistake
    in one of Codex's `.rules` files is an error, since Codex then does not start; such a file is
    checked up to 128 KiB.

    A deny or ask rule is compared with the whole command, so `git` or `rm -rf` with no wildcard stops
    nothing. Claude Code takes `:*` only at the end and as the only wildcard, and `/etc` for a folder in the
    project. OpenCode takes no `:*`, and no pipe.

    These count too: `Bash(npm:install:*)` in `allowed-tools`, and the `agents` of a GitHub Copilot agent
    whose `tools` leave out `agent`.

    The fix writes the rule that was meant, or moves the catch-all up. That may allow more, or less.

    Afterwards: the rule takes effect.

    Bad:
        # .claude/settings.json
        {"permissions": {"deny": ["Write(migrations/**)"]}}

    Good:
        # .claude/settings.json
        {"permissions": {"deny": ["Edit(migrations/**)"]}}
    """
    for problem in problems_of(file, FaultKind.PERMISSION_RULES, "{release} does not start: {cause}"):
        yield problem._replace(severity=Severity.ERROR)
    for load in file.used_loads:
        document = load.document
        for fault in load.format.quirks.ineffective_rules(document.value):
            would_move_comments = isinstance(fault.change, TableChange) and document.comments
            yield Problem(
                document.key_span(fault.keys),
                fault.effect.format(harness=load.harness.title),
                fault.advice,
                load.harness,
                Severity.INFO if fault.is_harmless else None,
                fix=None if would_move_comments else fix_unless_shared(file, fault.change),
            )
