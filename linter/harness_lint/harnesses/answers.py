"""Mistakes in a hook's answer that several harnesses have in common, since they copy Claude Code's format."""

from harness_lint.spec.dialects import IgnoredAnswer


def given(key: str, value: str = "") -> str:
    """Return a pattern for a key that is given a value, in JSON or in a script's own syntax."""
    return rf"""(?<![.\w]){key}(?=\\?["']?\]?\s*(?::|=>?(?!=))\s*{value})"""


def word(pattern: str) -> str:
    return rf"""\\?["'](?:{pattern})\\?["']"""


EXITS_WITH_2 = (
    r"(?i:\b(?:exit(?:code)?|return|SystemExit)\b[ (=]*2\b|(?:exit|block|deny|code|rc)\w{0,30} *= *2\b)"
)
# Such as `exit $?`, after which the status is not known.
_PASSES_A_STATUS_ON = r"""\bexit[ (]"?[$A-Za-z](?!ain\()|\bexec """
BLOCKS = f"{EXITS_WITH_2}|{given('decision', word('block'))}"
_REFUSAL = "BLOCK(?:ED|ING)?|Block(?:ed|ing)|blocked|DENIED|[Dd]enied|not allowed|[Ff]orbidden"
_NESTS = "hookSpecificOutput|hook_specific_output"

EXIT_WITH_1 = IgnoredAnswer(
    rf"\b(?:{_REFUSAL})\b(?s:(?!\b(?:exit|{_REFUSAL})\b).){{0,400}}(?P<at>\bexit(?: 1\b|\(1\)))",
    f"{EXITS_WITH_2}|{_PASSES_A_STATUS_ON}|[Dd]ecision",
    "the exit status 1 does not block",
    "exit with 2",
    only_in_guards=True,
)
CONTEXT_AT_THE_TOP = IgnoredAnswer(
    given("additionalContext"),
    _NESTS,
    '"additionalContext" counts only inside "hookSpecificOutput"',
    'write {"hookSpecificOutput": {"hookEventName": "EVENT", "additionalContext": "..."}}',
)
_DENY = (
    'write {"hookSpecificOutput": {"hookEventName": "EVENT", "permissionDecision": "deny"}}, or exit with 2'
)
IN_CLAUDE_CODES_FORMAT = (
    IgnoredAnswer(
        given("hookSpecificOutput", r"@?\{"),
        f"hookEventName|{EXITS_WITH_2}",
        '"hookSpecificOutput" has no "hookEventName"',
        'add "hookEventName": "EVENT" to it',
    ),
    IgnoredAnswer(
        given("permissionDecision"),
        f"{_NESTS}|{BLOCKS}",
        '"permissionDecision" counts only inside "hookSpecificOutput"',
        _DENY,
        only_in_guards=True,
    ),
    IgnoredAnswer(
        given("permissionDecision", word("block|reject|denied")),
        BLOCKS,
        'this is not a value of "permissionDecision"',
        'write "deny"',
        only_in_guards=True,
    ),
    IgnoredAnswer(
        given("(?:decision|permission)", word("deny|reject")),
        f"{_NESTS}|{BLOCKS}",
        "it does not know this way to refuse",
        _DENY,
        only_in_guards=True,
    ),
    CONTEXT_AT_THE_TOP,
    EXIT_WITH_1,
)
