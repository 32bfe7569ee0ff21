"""Find values whose surroundings say that they are credentials, such as the value after `API_TOKEN=`.

The search runs on the raw text, so it works alike for JSON, TOML, YAML, shell, prose, comments and files that
do not parse.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from harness_lint.secrets.names import QUOTES, SESSION, STEMS, credential_kind
from harness_lint.secrets.password_flags import NEXT_WORD, find_password_flags
from harness_lint.secrets.prose import find_prose_places
from harness_lint.secrets.randomness import looks_random
from harness_lint.secrets.runs import one_byte_each
from harness_lint.secrets.secret import Secret
from harness_lint.secrets.urls import find_url_places
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

_QUOTE = rf"\\{{0,3}}[{QUOTES}]"
_SEPARATOR = regex(r"[:=](?<![:=][:=])[-=>]?(?!//)")
_LONGEST_NAME = 80
_NAME_BEFORE = regex(rf"[\w.-]{{1,{_LONGEST_NAME}}}[?&]?", re.ASCII)
_FOLDED = bytes(range(256)).lower().replace(b"=", b":")
# This is matched against the reversed text: there the separator comes first, which makes the search quick.
_STEM_AFTER_SEPARATOR = regex(
    r":(?=[ \t]{0,100}(?:rts :)?[\"'`?\\\]*]{0,100}(?![\"'`?\\\]* \t])"
    rf"[a-z0-9_.-]{{0,{_LONGEST_NAME}}}?(?:{'|'.join(stem[::-1] for stem in STEMS)}))"
)
# In `--token, --user`, the word after the comma is not the flag's value.
_FLAG = regex(r"--[A-Za-z][\w-]{1,60}(?!,)")
_NEXT_WORD = regex(NEXT_WORD)
_LEAD_IN = regex(r"[ \t]{0,200}(?:(?:[>|][-+]?)?\r?\n[ \t]{1,200}|\*\* )?(?:\[\s{0,200})?")
_BARE_VALUE = regex(r"[A-Za-z0-9!#$%*+./:@^_~-]{1,4096}")
_VALUE = regex(
    rf'"{{1,3}}(?P<double>[^"\\\r\n]{{0,4096}}(?:\\[^\r\n][^"\\\r\n]{{0,4096}}){{0,8}})'
    rf"|{_QUOTE}(?P<quoted>[^{QUOTES}\\\r\n]{{0,4096}})"
    rf"|(?P<bare>\$\{{[^{{}}\s]{{0,4096}}\}}|{_BARE_VALUE.pattern}={{0,2}})"
)
_SCHEME = regex(r"(?:Bearer|Basic|Token|ApiKey|Api-Key|Bot|SSWS) +", re.IGNORECASE)
_ANY_SCHEME = regex(rf"([A-Za-z][\w-]{{0,30}}) +(?=[^\s{QUOTES}\\]{{8}})(?![\w-]{{1,40}}=[^=\s{QUOTES}])")
# A value goes on past `&` or `?`, unless another pair or another command starts there.
_AFTER_A_SYMBOL = regex(rf"(?:[&?](?![\w.-]{{1,40}}=|amp;){_BARE_VALUE.pattern}){{1,20}}")
_ONE_WORD = regex(rf"[^\s{QUOTES}\\]{{1,4096}}(?=[{QUOTES}]|\r?\n|\Z)")
_STARTS_A_STRING_OR_LINE = regex(rf"(?:\A|[\n{QUOTES}])(?:--[\w-]+|[A-Z][A-Z0-9_]*)=\Z")
_NEXT_PAIR = regex(r"[;,][\w.]{1,40}=|;\Z")
_SHORTEST_SESSION = 24
_ID_OF_A_SESSION = regex(r"[0-9a-f]{8}-[0-9a-f]{4}-.*|(?:session|sess?|cs)_.*")
_BEARER = regex(r"(?:earer|EARER)(?: +|%20)")
_DEFAULT = regex(r"\$\{\w+:?[-=]([^{}]*)\}")
_COOKIE = regex(r"[\w.-]{1,40}=([^=;\s][^;\s]*)")


@lru_cache(maxsize=1)  # a text is searched once for findings, and again for what to mask
def find_places(text: str) -> Sequence[Secret]:
    """Return every value in a credential's place, whether or not it is a credential."""
    return list(_places(text))


def _places(text: str) -> Iterator[Secret]:
    if ":" in text or "=" in text:
        yield from _assigned(text)
    for flag in _FLAG.finditer(text) if "--" in text else ():
        if (kind := credential_kind(flag[0])) and (step := _NEXT_WORD.match(text, flag.end())):
            yield from _value_at(text, step.end(), kind, flag[0])
    for bearer in _BEARER.finditer(text) if "earer" in text or "EARER" in text else ():
        if text[bearer.start() - 1 : bearer.start()] in ("B", "b"):
            yield from _value_at(text, bearer.end(), "bearer token", "")
    yield from find_password_flags(text)
    yield from find_url_places(text)
    yield from find_prose_places(text)


def _assigned(text: str) -> Iterator[Secret]:
    """`NAME=value`, `"name": "value"`, `?name=value` and `${NAME:-value}`."""
    bare_until = 0
    for separator in filter(None, (_SEPARATOR.match(text, at) for at in _separators_after_stems(text))):
        # A colon deep inside a bare value does not start another value, or `token:token:...` would take
        # quadratic time.
        name = "" if separator.start() < bare_until else _name_before(text, separator.start())
        if kind := credential_kind(name):
            lead_in = _LEAD_IN.match(text, separator.end())
            assert lead_in
            yield from _value_at(text, lead_in.end(), kind, name)
            if bare := _BARE_VALUE.match(text, lead_in.end()):
                bare_until = bare.end() - _LONGEST_NAME


def _separators_after_stems(text: str) -> list[int]:
    """The offset of each `:` and `=` that may follow a credential's name. Few of them do."""
    backwards = one_byte_each(text).translate(_FOLDED)[::-1].decode()
    return [len(text) - found.end() for found in _STEM_AFTER_SEPARATOR.finditer(backwards)][::-1]


def _name_before(text: str, offset: int) -> str:
    before = text[max(offset - 100, 0) : offset].rstrip(" \t").removesuffix(": str")
    name = _NAME_BEFORE.match(before.rstrip(QUOTES + "\\]*")[::-1])
    return name[0][::-1] if name else ""


def _value_at(text: str, offset: int, kind: str, name: str) -> Iterator[Secret]:
    label = name.lstrip("?&")
    value = _VALUE.match(text, _after_the_scheme(text, Span(offset, len(text)), label))
    if not value or not value.lastgroup:
        return
    start, end = value.span(value.lastgroup)
    if value.lastgroup == "bare":
        if text.startswith(("(", "["), end) and value[0].isidentifier():
            return  # a call or a lookup in code
        end = end if name != label else _end_of_a_bare_value(text, Span(start, end))
        end = start + len(text[start:end].rstrip(".:*"))
    start = _after_the_scheme(text, Span(start, end), label)
    if default := _DEFAULT.fullmatch(text, start, end):
        start, end = default.span(1)
    elif label.lower() == "cookie" and (cookie := _COOKIE.match(text, start, end + 400)):
        start, end = cookie.start(1), cookie.start(1) + len(re.split(f"[{QUOTES}\\\\]", cookie[1])[0])
    is_a_name = kind == SESSION and (end - start < _SHORTEST_SESSION or _ID_OF_A_SESSION.match(text, start))
    if end > start and not is_a_name:
        yield Secret(Span(start, end), kind, label=label)


def _after_the_scheme(text: str, value: Span, label: str) -> int:
    """Skip a word such as `Bearer`. In an `Authorization` header, each service may have its own."""
    if scheme := _SCHEME.match(text, *value):
        return scheme.end()
    scheme = _ANY_SCHEME.match(text, *value) if label.lower().endswith("authorization") else None
    return scheme.end() if scheme and not (len(scheme[1]) > 16 and looks_random(scheme[1])) else value.start


def _end_of_a_bare_value(text: str, value: Span) -> int:
    """Where `NAME=value` is a whole string or line, the value may hold any symbol."""
    before = text[max(value.start - _LONGEST_NAME, 0) : value.start]
    # The pattern needs the `=` too, but is slow to find it missing.
    is_alone = before.endswith("=") and _STARTS_A_STRING_OR_LINE.search(before)
    word = _ONE_WORD.match(text, value.start) if is_alone else None
    if word and not text.startswith("${", value.start):
        return value.start + len(_NEXT_PAIR.split(word[0], 1)[0])
    rest = _AFTER_A_SYMBOL.match(text, value.end)
    return rest.end() if rest else value.end
