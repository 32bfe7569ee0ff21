import re
from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Hook, Problem, Severity, Span, quoted, rule
from harness_lint.formats.hook_answers import command_of, ignored_answers
from harness_lint.harnesses.answers import BLOCKS, given, word
from harness_lint.spec.traits import Trait, traits_in
from harness_lint.syntax.regex import regex
from harness_lint_rules.hooks._code import HookCode, code_in

_EVENT_NAME = regex(given("hookEventName") + r"""\\?["']?\s*[:=]>?\s*(?:\\?["'](?P<at>\w+)\\?["'])?""")
_REFUSES = regex(f"{BLOCKS}|{given('permissionDecision', word('deny'))}")

_Fault = tuple[re.Match[str], str, str]


@rule("HOOK_ANSWER_IGNORED", Severity.WARNING)
def hook_answer_ignored(file: File, context: Context) -> Iterator[Problem]:
    """A hook or its script answers in a way that the harness throws away.

    A guard prints its refusal, and the tool runs all the same. Context never reaches the model.

    Claude Code and Codex take `permissionDecision` and `additionalContext` only inside a `hookSpecificOutput`
    that has a `hookEventName`, and Claude Code only with the right name. They do not know `"decision":
    "deny"`, and Gemini CLI does not know `permissionDecision`. In all three the exit status 1 blocks nothing,
    and nor does an `async` hook. GitHub Copilot does not know `decision` before a tool. The rule reads the
    text and runs nothing, so a script passes if it also answers in a way that works.

    Afterwards: the hook blocks, perhaps for the first time, so check what it blocks.

    Bad:
        # .claude/settings.json
        {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
          {"type": "command", "command": "if grep -q -e --force; then echo Blocked >&2; exit 1; fi"}
        ]}]}}

    Good:
        # .claude/settings.json
        {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
          {"type": "command", "command": "if grep -q -e --force; then echo Blocked >&2; exit 2; fi"}
        ]}]}}
    """
    for code in code_in(file, context.project):
        for origin, hook in {
            (origin.harness, hook.event): (origin, hook) for origin, hook in code.hooks
        }.values():
            if fault := next(_faults(code, hook), None):
                found, cause, advice = fault
                yield Problem(
                    code.span_in(file, Span(*found.span(found.lastgroup or 0))),
                    f"{origin.harness.title} goes on as if this hook had not answered: {cause}",
                    advice.replace("EVENT", hook.event),
                    origin.harness,
                )


def _faults(code: HookCode, hook: Hook) -> Iterator[_Fault]:
    dialect, text = hook.section.dialect, code.text
    # A command may turn its script's failure into a refusal, as `check.sh || exit 2` does.
    whole = text if code.keys else f"{text}\n{command_of(hook.entry)}"
    for match, answer in ignored_answers(hook.section, hook.event, text, whole):
        yield match, answer.cause, answer.advice
    names = list(_EVENT_NAME.finditer(text)) if dialect.checks_event_name else []
    events = {None, *(each.event for _, each in code.hooks)}
    if names and events.isdisjoint(each["at"] for each in names):
        yield names[0], f"it runs at {hook.event}, and not at {quoted(names[0]['at'])}", 'write "EVENT"'
    is_in_the_background = Trait.BACKGROUND in traits_in(hook.entry, dialect.keys)
    if is_in_the_background and hook.is_a_guard and len(code.hooks) == 1 and (found := _REFUSES.search(text)):
        yield found, "it does not wait for a hook that runs in the background", 'delete the hook\'s "async"'
