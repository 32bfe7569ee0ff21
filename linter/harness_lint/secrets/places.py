"""Find values whose surroundings say that they are credentials, such as the value after `API_TOKEN=`.

The search runs on the raw text, so it works alike for JSON, TOML, YAML, shell, prose, comments and files that
do not parse.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from harness_lint.secrets.names import STEMS, credential_kind
from harness_lint.secrets.runs import one_byte_each
from harness_lint.secrets.secret import Secret
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

_QUOTES = "\"'`\u201c\u201d\u2018\u2019"
_QUOTE = rf"\\{{0,3}}[{_QUOTES}]"
_SEPARATOR = regex(r"[:=](?<![:=][:=])[-=>]?(?!//)")
_LONGEST_NAME = 80
_LONG_TEXT = 10_000
_NAME_BEFORE = regex(rf"[\w.-]{{1,{_LONGEST_NAME}}}[?&]?", re.ASCII)
_FOLDED = bytes(range(256)).lower().replace(b"=", b":")
# This is matched against the reversed text: there the separator comes first, which makes the search quick.
_STEM_AFTER_SEPARATOR = regex(
    r":(?=[ \t]{0,100}(?:rts :)?[\"'`?\\\]*]{0,100}(?![\"'`?\\\]* \t])"
    rf"[a-z0-9_.-]{{0,{_LONGEST_NAME}}}?(?:{'|'.join(stem[::-1] for stem in STEMS)}))"
)
_FLAG = regex(rf"--[A-Za-z][\w-]{{1,60}}(?=[\s{_QUOTES}\\])")
# What leads from a flag to its value: a space in a shell line, or the step to a list's next item.
_NEXT_WORD = regex(rf"(?:{_QUOTE})?(?:\s{{0,200}},\s{{0,200}}|\r?\n\s{{0,200}}- +| +(?:\\\r?\n\s{{0,200}})?)")
_LEAD_IN = regex(r"[ \t]{0,200}(?:(?:[>|][-+]?)?\r?\n[ \t]{1,200}|\*\* )?(?:\[\s{0,200})?")
_BARE_VALUE = regex(r"[A-Za-z0-9!#$%*+./:@^_~-]{1,4096}")
_VALUE = regex(
    rf'"{{1,3}}(?P<double>[^"\\\r\n]{{0,4096}}(?:\\[^\r\n][^"\\\r\n]{{0,4096}}){{0,8}})'
    rf"|{_QUOTE}(?P<quoted>[^{_QUOTES}\\\r\n]{{0,4096}})"
    rf"|(?P<bare>\$\{{[^{{}}\s]{{0,4096}}\}}|{_BARE_VALUE.pattern}={{0,2}})"
)
_SCHEME = regex(r"(?:Bearer|Basic|Token|ApiKey|Api-Key|Bot|SSWS) +", re.IGNORECASE)
_BEARER = regex(r"(?:earer|EARER)(?: +|%20)")
_DEFAULT = regex(r"\$\{\w+:?[-=]([^{}]*)\}")
_COOKIE = regex(r"[\w.-]{1,40}=([^=;\s][^;\s]*)")
_USER_FLAG = regex(rf"-(?:u|-user) +(?:{_QUOTE})?[\w.@-]{{1,80}}:([^\s{_QUOTES}\\]{{1,400}})")
_URL_LOGIN = regex(
    rf"://(?P<user>[^\s:/?#{_QUOTES}]{{0,200}}):(?P<password>[^\s/?{_QUOTES}\\]{{1,400}})"
    r"@(?P<host>\[[0-9a-f:]+\]|[\w.${}<>-]*)"
)


def find_places(text: str) -> list[Secret]:
    """Yield every value in a credential's place, whether or not it is a credential."""
    return _in_a_long_text(text) if len(text) > _LONG_TEXT else list(_places(text))


@lru_cache(maxsize=1)  # a file is searched once for findings, and again for what to mask
def _in_a_long_text(text: str) -> list[Secret]:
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
    for login in _USER_FLAG.finditer(text) if "curl" in text else ():
        if "curl" in text[max(login.start() - 200, 0) : login.start()]:
            yield Secret(Span(*login.span(1)), "password")


def find_logins(text: str) -> Iterable[re.Match[str]]:
    """The `user`, `password` and `host` of every URL that has a password."""
    return _URL_LOGIN.finditer(text) if "@" in text else ()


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
            yield from _value_at(text, lead_in.end(), kind, name.lstrip("?&"))
            if bare := _BARE_VALUE.match(text, lead_in.end()):
                bare_until = bare.end() - _LONGEST_NAME


def _separators_after_stems(text: str) -> list[int]:
    """The offset of each `:` and `=` that may follow a credential's name. Few of them do."""
    backwards = one_byte_each(text).translate(_FOLDED)[::-1].decode()
    return [len(text) - found.end() for found in _STEM_AFTER_SEPARATOR.finditer(backwards)][::-1]


def _name_before(text: str, offset: int) -> str:
    before = text[max(offset - 100, 0) : offset].rstrip(" \t").removesuffix(": str")
    name = _NAME_BEFORE.match(before.rstrip(_QUOTES + "\\]*")[::-1])
    return name[0][::-1] if name else ""


def _value_at(text: str, offset: int, kind: str, label: str) -> Iterator[Secret]:
    if scheme := _SCHEME.match(text, offset):
        offset = scheme.end()
    value = _VALUE.match(text, offset)
    if not value or not value.lastgroup:
        return
    start, end = value.span(value.lastgroup)
    if value.lastgroup == "bare":
        if text.startswith(("(", "["), end) and value[0].isidentifier():
            return  # a call or a lookup in code
        end = start + len(value[0].rstrip(".:*"))
    if scheme := _SCHEME.match(text, start, end):
        start = scheme.end()
    if default := _DEFAULT.fullmatch(text, start, end):
        start, end = default.span(1)
    elif label.lower() == "cookie" and (cookie := _COOKIE.match(text, start, end + 400)):
        start, end = cookie.start(1), cookie.start(1) + len(re.split(f"[{_QUOTES}\\\\]", cookie[1])[0])
    if end > start:
        yield Secret(Span(start, end), kind, label=label)
