"""Put a variable into a shell line, so that it suits the quotes around it."""

from harness_lint.syntax.regex import regex
from harness_lint.syntax.shell import read_shell
from harness_lint.syntax.text import Edit, Span, holder_of

_CHANGES_FOLDER = regex(r"\b(?:cd|pushd)\s")
_HERE_DOCUMENT = regex(r"""<<-? *[\\'"]*(?P<delimiter>\w+)\b.*\n""")


def changes_folder(line: str) -> bool:
    """Whether the text may hold a `cd`. It can be the start of a line, so it is not parsed."""
    return bool(_CHANGES_FOLDER.search(line))


def is_in_text(line: str, offset: int) -> bool:
    """Whether the offset is in a comment or a here-document, where a variable may not be expanded."""
    if holder_of(offset, read_shell(line).texts) is not None:
        return True
    # The parse leaves out a here-document inside `$(...)`, or inside the quotes of `sh -c`.
    last = _HERE_DOCUMENT.match(line, max(line.rfind("<<", 0, offset), 0), offset)
    return last is not None and last["delimiter"] not in line[last.end() : offset].split()


def with_expansion(line: str, part: Span, expansion: str, tail: str = "") -> Edit:
    """Return the edit that replaces a part of the line with an expansion, such as `"$HOME"`, and a tail.

    Give the expansion as it would be written outside quotes. If it has no quotes of its own, the harness
    replaces it with a quoted word, so it is moved outside all quotes.
    """
    shell = read_shell(line)
    quote = shell.quote_at(part.start)
    if not quote:
        return part, expansion + tail
    if quote == '"' and expansion.startswith('"'):
        return part, expansion.strip('"') + tail
    # Close the quotes first, and avoid leaving an empty pair of them.
    opens = not shell.quote_at(part.start - 1)
    closes = not tail and line.startswith(quote, part.end)
    outside = quote * (not opens) + expansion + quote * (not closes)
    return Span(part.start - opens, part.end + closes), outside + tail
