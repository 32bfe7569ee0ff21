"""What is true of patterns for shell commands in every harness that compares them with the whole line."""

from harness_lint.syntax.regex import regex

_NEEDS_MORE_WORDS = regex(
    r"(?:aws|az|cargo|chmod|chown|curl|dd|docker|eval|gcloud|gh|git|helm|kill|killall|kubectl|mkfs|mv|nc|npm|npx"
    r"|pip|pkill|rsync|scp|ssh|sudo|terraform|wget)|(?:sudo )?(?:rm|rmdir)(?: -\w+)*|chmod (?:-R )?\d+"
)
ONLY_THE_BARE_COMMAND = (
    "{harness} compares this with the whole command, so it stops none that has more arguments"
)


def is_incomplete(pattern: str) -> bool:
    """Whether the pattern is a command that does nothing without more words, such as `git` or `rm -rf`."""
    return bool(_NEEDS_MORE_WORDS.fullmatch(pattern))
