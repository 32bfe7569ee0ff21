"""Check the placeholders in a command or a skill.

The model mostly copes with a wrong one, so these are info.
"""

from collections.abc import Iterator
from functools import cache

from harness_lint.engine.rule import Load, Problem, Severity
from harness_lint.formats.entry_file import EntryFile
from harness_lint.harnesses import FILE_FORMATS
from harness_lint.spec.dialects import Placeholders
from harness_lint.syntax.markdown import Markdown, PartKind
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

# Matches `awk '{print $1}'` and `name="$1"`, but not a line that is meant to take the prompt's argument.
_SHELLS_OWN = regex(r"""(?:\bprint\w* |\w="?)(\$\d)\b""")
_POSITIONAL = regex(r"\$\d")


def problems_in_prompt(load: Load) -> Iterator[Problem]:
    own = load.format.entry.dialect.placeholders if isinstance(load.format, EntryFile) else Placeholders()
    text, title = load.document.text, load.harness.title
    if not own.arguments or own.arguments in text:
        return
    for foreign in _ways_to_take_arguments():
        if (start := text.find(foreign)) >= 0:
            message = f"{title} does not put the arguments here, and appends them to the text"
            yield Problem(
                Span(start, start + len(foreign)),
                message,
                f"write {own.arguments}",
                load.harness,
                Severity.INFO,
            )
    if own.position and _POSITIONAL.search(text) and (found := list(_SHELLS_OWN.finditer(text))):
        markdown = Markdown(text)
        for match in [each for each in found if markdown.kind_at(each.start()) is PartKind.CODE_BLOCK][:1]:
            message = f"{title} replaces this with one of the user's arguments, even in code"
            advice = "if it is meant for the script, move the script into a file"
            yield Problem(Span(*match.span(1)), message, advice, load.harness, Severity.INFO)


@cache
def _ways_to_take_arguments() -> list[str]:
    entries = (file_format.entry for file_format in FILE_FORMATS if isinstance(file_format, EntryFile))
    return sorted({way for entry in entries if (way := entry.dialect.placeholders.arguments)})
