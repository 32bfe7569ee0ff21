"""Find the values that a sentence or a Markdown table calls a credential."""

import re
from collections.abc import Iterator

from harness_lint.secrets.names import QUOTES, credential_kind, is_name_of_a_credential
from harness_lint.secrets.runs import one_byte_each
from harness_lint.secrets.secret import Secret
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span, without_ascii

_NOUNS = (b"key", b"token", b"secret", b"password", b"passphrase")
_PASSWORD_ELSEWHERE = "密码 密碼 口令 パスワード 비밀번호 пароль Пароль".split()
_CREDENTIAL_ELSEWHERE = "密钥 密鑰 秘钥 金鑰 令牌 凭证 授权码 APIキー トークン 토큰 токен Токен".split()
_MARKUP = rf"[*_{QUOTES}\u300c\u300d]"
_VALUE = (
    rf"{_MARKUP}{{0,3}}(?P<value>(?=[!-~]{{0,400}}?(?:\d|[A-Z][a-z]{{1,3}}[A-Z]))"
    rf"[A-Za-z0-9!#$%@^](?:(?![{QUOTES}|\\<>()\[\]{{}}]|\*\*)[!-~]){{5,4096}})(?![\w(\[{{<])"
)
_REMARK = r"(?: ?[(\uff08][^()\uff08\uff09\n]{1,40}[)\uff09]| (?:for|of|to|on|in)(?: [\w.`'-]{1,30}){1,4}?)"
_AFTER_A_LABEL = regex(
    rf"{_MARKUP}{{0,3}}{_REMARK}?{_MARKUP}{{0,3}}"
    r"(?:(?: is)? ?[:\uff1a](?:\s{0,4}```\w{0,10}\r?\n)?"
    r"| (?:is|[-=\u2013\u2014])| ?[是为為は][:\uff1a]?|(?= ?`| [!-~]{16}))"
    rf"(?:\*\*|__)?[ \t]{{0,8}}{_VALUE}"
)
_LABEL_BEFORE = regex(r"[\w-]{1,60}(?: [\w-]{1,30})?", re.ASCII)
_NO_QUALIFIER = regex(r"(?i:a|and?|by|each|in|of|or|per|primary|unique|under|with) ")
_END_OF_A_CELL = regex(rf"{_MARKUP}{{0,3}}{_REMARK}? {{0,80}}\|")
_CELL = regex(r"(?<=\|)[^|\n]*(?=\|)")
_WHOLE_CELL = regex(rf" *{_VALUE}{_MARKUP}{{0,3}} *")
_BODY_OF_A_TABLE = regex(r"\n[ \t]*\|[ :|-]+\r?((?:\n[ \t]*\|.*){1,200})")
_LONGEST_ROW = 1000


def find_prose_places(text: str) -> Iterator[Secret]:
    for end, kind in _labels(text):
        if value := _AFTER_A_LABEL.match(text, end):
            values = [value]
        else:
            cells = _cells_described_at(end, text) if _END_OF_A_CELL.match(text, end) else ()
            values = [found for cell in cells if (found := _WHOLE_CELL.fullmatch(text, *cell))]
        if values and (kind := kind or _kind_named_before(end, text)):
            for each in values:
                length = len(each["value"].rstrip(".,;:*"))
                yield Secret(Span(each.start("value"), each.start("value") + length), kind)


def _labels(text: str) -> Iterator[tuple[int, str | None]]:
    """Yield where each word for a credential ends, with its kind if that does not depend on other words."""
    lowered = one_byte_each(text).lower()
    for noun in _NOUNS:
        end = 0
        while (start := lowered.find(noun, end)) >= 0:
            yield (end := start + len(noun)), None
    if not (rest := without_ascii(text)):
        return
    for kind, words in (("password", _PASSWORD_ELSEWHERE), ("credential", _CREDENTIAL_ELSEWHERE)):
        for word in (each for each in words if each[-2:] in rest):
            yield from ((found.end(), kind) for found in re.finditer(word, text))


def _kind_named_before(end: int, text: str) -> str | None:
    label = _LABEL_BEFORE.match(text[max(end - 100, 0) : end][::-1])
    name = _NO_QUALIFIER.sub("", label[0][::-1], 1) if label else ""
    return credential_kind(name) if is_name_of_a_credential(name) else None


def _cells_described_at(offset: int, text: str) -> list[Span]:
    """Return the cells below a header, or else the later cells of the row."""
    nearby = max(offset - _LONGEST_ROW, 0)
    start, end = max(text.rfind("\n", nearby, offset), nearby), text.find("\n", offset, offset + _LONGEST_ROW)
    end = min(len(text), offset + _LONGEST_ROW) if end < 0 else end
    if not (body := _BODY_OF_A_TABLE.match(text, end)):
        return [Span(*cell.span()) for cell in _CELL.finditer(text, offset, end)]
    column = text.count("|", start, offset) - 1
    rows = (Span(*row.span()).shifted(body.start(1)) for row in re.finditer(".+", body[1]))
    return [Span(*cell.span()) for row in rows for cell in list(_CELL.finditer(text, *row))[column:][:1]]
