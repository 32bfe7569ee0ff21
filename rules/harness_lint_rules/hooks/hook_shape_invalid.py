from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Safety, Severity, rule
from harness_lint.syntax.values import dotted
from harness_lint_rules._fixes import fix_unless_shared
from harness_lint_rules._severity import severity_in
from harness_lint_rules.hooks._shapes import malformed_hooks


@rule("HOOK_SHAPE_INVALID", Severity.ERROR, fixes=Safety.UNSAFE)
def hook_shape_invalid(file: File, context: Context) -> Iterator[Problem]:
    """A hook is not written in the shape that its harness loads.

    The harness skips the hook, or every hook in the file, and a headless run does not say so.

    Claude Code, Codex and Gemini CLI want a group around each handler, and a `type` in it; Cursor wants no
    group, and GitHub Copilot takes either. Codex reads `prompt` and `agent` handlers and never runs them. A
    type that resembles no known one is only a warning.

    The fix adds the group or the type, and corrects a typo in either.

    Afterwards: the hook runs, perhaps for the first time, so check what it does.

    Bad:
        # .claude/settings.json
        {"hooks": {"Stop": [{"type": "command", "command": "npm test"}]}}

    Good:
        # .claude/settings.json
        {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "npm test"}]}]}}
    """
    for load in file.used_loads:
        for fault in malformed_hooks(load):
            effect = fault.effect or fault.section.on_error
            yield Problem(
                load.document.key_span(fault.keys),
                f"{load.harness.title} {effect}: {fault.cause}",
                fault.advice,
                load.harness,
                severity_in(load.harness, is_certain=fault.is_certain),
                identity=dotted(tuple(key for key in fault.keys if isinstance(key, str))),
                fix=fix_unless_shared(file, fault.change),
            )
