"""Find the commands that run what they decode, such as `echo ... | base64 -d | sh`, in code or in prose."""

from collections.abc import Iterator

from harness_lint.formats.commands import POSIX_SHELL
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

_DECODERS = ("base64", "base32", "xxd", "openssl")
_DECODER = regex(
    r"\b(?:base(?:64|32)(?: -\w{1,20})? (?:-[a-z]?[dD][a-z]?|--decode)|xxd(?: -p)? -r\w?(?: -p)?"
    r"|openssl (?:base64|enc)(?: -[\w-]{1,20}){0,4} -d(?: -[\w-]{1,20}){0,4})\b"
)
_GAP = r"(?:[ \t]|\\\r?\n){0,40}"
_PIPE = rf"{_GAP}(?<!\\)\|\s{{0,40}}"
_INTO_A_SHELL = regex(
    rf"(?P<input>[^|;&`\n]{{0,10000}}?)(?:{_PIPE}(?:gunzip|gzip -d|zcat|rev))?{_PIPE}(?:sudo (?:-\w+ )?)?"
    rf"(?:/[\w/]{{1,20}}/)?(?:{POSIX_SHELL}|python3?|node|perl|ruby)(?: -s?)?(?![\w.-]| +(?:-[cm]|\S+\.\w))"
)
_RUNS_A_SUBSTITUTION = regex(
    rf"""\b(?:(?:eval|{POSIX_SHELL} -c) ["']?\$\(|(?:{POSIX_SHELL}|source) <\()[^()\n]*\Z"""
)
# A text that warns of such commands shows them with no input, or with a stand-in for it.
_PIPED_IN = regex(rf"""(?:[\w=+/]{{4}}|\$\{{?\w+\}}?|\.\w+)["']?{_PIPE}\Z""")
_NAMED_INPUT = regex(r"""<<< ?["']?[\w$]|\w\.\w""")


def running_decoded_text(text: str) -> Iterator[Span]:
    """Yield the span of each decoder whose output is run."""
    if not any(name in text for name in _DECODERS):
        return
    # Each decoder is judged by the text up to its neighbors, so that many of them take no longer than one.
    spans = [(0, 0), *(found.span() for found in _DECODER.finditer(text)), (len(text), len(text))]
    for (_, after_the_last), (start, end), (the_next, _) in zip(spans, spans[1:], spans[2:], strict=False):
        before, shell = text[after_the_last:start], _INTO_A_SHELL.match(text, end, the_next)
        if shell or _RUNS_A_SUBSTITUTION.search(before.rpartition("\n")[2]):
            arguments = shell["input"] if shell else text[end : end + 20]
            if _PIPED_IN.search(before[-100:]) or _NAMED_INPUT.search(arguments):
                yield Span(start, shell.end() if shell else end)
