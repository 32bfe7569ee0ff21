"""Find where a hook's code answers in a way that its harness takes no notice of."""

import re
from collections.abc import Iterator

from harness_lint.formats.hooks import HookSection
from harness_lint.spec.dialects import IgnoredAnswer
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import Table, strings

_COMMENT = regex(
    r"""(?m)^[ \t]*(?:#|//|/?\*[ */\r\n]).*|[ \t](?:#|//) [^"'\n]{0,500}$"""
    r'|^[ \t]*"""(?s:.{0,10000}?)"""'
)
# The answer may be wrapped, or the exit status be set, in code that we do not read.
_HAS_HELPERS = regex(
    r"""(?m)(?:\brequire\(|\bfrom )["']\.|\bsys\.path\b"""
    r"""|^[ \t]*(?:(?:source|\.) +["$./]|from (?:\.|_|lib|utils|common|hook))"""
)


def command_of(handler: Table) -> str:
    """Return all the strings of a handler as one text."""
    return " ".join(text for _, text in strings(handler))


def without_comments(code: str) -> str:
    return _COMMENT.sub(lambda comment: " " * len(comment[0]), code)


def ignored_answers(
    section: HookSection, event: str, code: str, whole: str
) -> Iterator[tuple[re.Match[str], IgnoredAnswer]]:
    """`whole` is the code together with the command that runs it, which may answer in its place."""
    for answer in section.dialect.ignored_answers:
        if answer.only_in_guards and not section.is_guarding(event):
            continue
        if answer.only_at and event not in answer.only_at:
            continue
        found = re.search(answer.pattern, code)
        if found and not re.search(answer.unless, whole) and not _HAS_HELPERS.search(code):
            yield found, answer
