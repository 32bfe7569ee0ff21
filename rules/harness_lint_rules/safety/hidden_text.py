from collections.abc import Iterator
from itertools import groupby

from harness_lint.engine.rule import Context, File, Fix, Problem, Safety, Severity, rule
from harness_lint.syntax.changes import TextChange
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span, without_ascii

_HIDDEN = regex(
    # A region's flag is a black flag, a short code in tags, and a closing tag.
    r"\U0001f3f4[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e0039\U000e0061-\U000e007a]{1,4}\U000e007f"
    r"|(?P<tags>[\U000e0000-\U000e007f]+)"
    r"|(?P<override>[\u202d\u202e]+)|(?P<reversal>[\u202b\u2067]+)"
    r"|(?P<run>[\ufe00-\ufe0f\U000e0100-\U000e01ef\u200b-\u200d\u2060-\u2064]{8,})"
)
_RIGHT_TO_LEFT = regex(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_REORDERS = (
    "an invisible character ({character}) reorders this line, "
    "so reviewers see something different from what the model reads"
)
_MESSAGES = {
    "tags": "invisible tag characters spell text here that the model reads and a reviewer does not see",
    "run": "a run of invisible characters may carry text here that a reviewer does not see",
    "override": _REORDERS,
    "reversal": _REORDERS,
}


@rule("HIDDEN_TEXT", Severity.ERROR, fixes=Safety.UNSAFE, security_severity=8.0)
def hidden_text(file: File, context: Context) -> Iterator[Problem]:
    """A file holds characters that the model reads and a reviewer does not see.

    Instructions can be smuggled past a review this way.

    These count: Unicode tag characters, direction overrides, a right-to-left embedding in a file with no such
    script, and eight or more zero-width characters or variation selectors in a row. Emoji, flags and the
    marks that Arabic, Hebrew or Persian need all pass.

    The fix deletes them from prose.

    Afterwards: the model reads what a reviewer sees. Find out how the characters got there.

    Bad:
        $ printf 'Be brief.\\363\\240\\201\\256\\363\\240\\201\\257\\n' > AGENTS.md

    Good:
        # AGENTS.md
        Be brief.
    """
    source, document = file.source, file.document
    if source.is_binary or not _HIDDEN.search(without_ascii(source.text)):
        return
    found = [match for match in _HIDDEN.finditer(source.text) if match.lastgroup]
    if found and _RIGHT_TO_LEFT.search(source.text):
        found = [match for match in found if not match["reversal"]]
    for _, on_one_line in groupby(found, lambda match: source.line_at(match.start())):
        first, *rest = on_one_line
        is_prose = document and first.start() >= document.body_start
        yield Problem(
            Span(*first.span()),
            _MESSAGES[str(first.lastgroup)].format(character=f"U+{ord(first[0][0]):04X}"),
            "delete the characters, or type the line again",
            identity=first.lastgroup,
            fix=Fix(TextChange([(Span(*each.span()), "") for each in (first, *rest)])) if is_prose else None,
        )
