"""Say where a cursor is among the keys of a text that is still being typed, and so seldom parses."""

from typing import NamedTuple

from harness_lint.syntax.markdown_document import CLOSING_FENCE, OPENING_FENCE
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

_TOKEN = regex(
    r"""(?P<passed>#.*|//.*|/\*(?s:.*?)(?:\*/|\Z)|(?P<fence>"{3}|'{3})(?s:.*?)(?:(?P=fence)|\Z))"""
    r"""|"(?P<quoted>(?:[^"\\\r\n]|\\.)*)"?|'(?P<quoted_>[^'\r\n]*)'?|(?P<word>[\w$-]+)|[^ \t]"""
)
_YAML_LINE = regex(
    r"""(?P<indent> *(?P<dash>- +)?)(?:["']?(?P<key>[\w$.-]+)["']?:(?:[ \t]+|\Z))?(?P<rest>.*)"""
)
_NAME = regex(r"[\w$-]*")
_LONGEST_NAME = 100


class Cursor(NamedTuple):
    keys: tuple[str, ...]
    """The keys of the table or the value that the cursor is in. A list's index is left out."""
    word: Span
    """What a completion would replace."""
    takes_a_key: bool
    takes_a_value: bool
    in_list: bool = False
    is_quoted: bool = False


def in_json(text: str, offset: int) -> Cursor | None:
    return _Scanner((), is_toml=False).scan(text, 0, offset)


def in_toml(text: str, offset: int) -> Cursor | None:
    return _Scanner((), is_toml=True).scan(text, 0, offset)


def in_frontmatter(text: str, offset: int) -> Cursor | None:
    opening = OPENING_FENCE.match(text)
    closing = opening and CLOSING_FENCE.search(text, opening.end())
    is_inside = opening and opening.end() <= offset and not (closing and closing.start() <= offset)
    return in_yaml(text, offset) if is_inside else None


def in_yaml(text: str, offset: int) -> Cursor | None:
    *above, line = (_YAML_LINE.match(each.removesuffix("\r")) for each in text[:offset].split("\n"))
    assert line
    keys, indent = list(filter(None, [line["key"]])), len(line["indent"])
    for each in filter(None, reversed(above)):
        if each["key"] and len(each["indent"]) < indent:
            if each["rest"].partition("#")[0].strip():  # the cursor is in a text of several lines
                return None
            keys, indent = [each["key"], *keys], len(each["indent"])
    rest = line["rest"]
    if rest.startswith(("[", "{", '"', "'", "#")):
        return _Scanner(tuple(keys), is_toml=False).scan(text, offset - len(rest), offset)
    is_an_item = bool(line["dash"]) and not line["key"]
    return Cursor(
        tuple(keys), _name_at(text, offset), not line["key"], bool(line["key"]) or is_an_item, is_an_item
    )


class _Scanner:
    """Follows brackets and keys. It forgives a missing comma, since that is typed last."""

    def __init__(self, keys: tuple[str, ...], *, is_toml: bool) -> None:
        self._keys, self._is_toml, self._takes_a_key = keys, is_toml, is_toml
        self._open: list[tuple[tuple[str, ...], str]] = [((), "{")] if is_toml else []
        self._in_header = False

    def scan(self, text: str, start: int, offset: int) -> Cursor | None:
        for token in _TOKEN.finditer(text, start):
            group = next((each for each in ("quoted", "quoted_", "word") if token[each] is not None), None)
            if token.start() >= offset:
                break
            if group and offset <= token.end(group):
                return self._cursor(_name_at(text, offset), is_quoted=group != "word")
            if token["passed"] and offset <= token.end():
                return None
            if group or token["fence"]:
                self._after_a_scalar(token[group or "fence"])
            elif not token["passed"]:
                self._after_punctuation(token[0])
        return self._cursor(_name_at(text, offset), is_quoted=False)

    def _cursor(self, word: Span, *, is_quoted: bool) -> Cursor:
        in_list = bool(self._open) and self._open[-1][1] == "["
        return Cursor(self._keys, word, self._takes_a_key, not self._takes_a_key, in_list, is_quoted)

    def _after_a_scalar(self, text: str) -> None:
        if self._takes_a_key:
            self._keys += (text,)
        else:
            self._next_member()

    def _after_punctuation(self, mark: str) -> None:
        is_at_the_top = self._is_toml and len(self._open) == 1
        if is_at_the_top and self._takes_a_key and mark in "[]":
            self._in_header = True
            self._keys = () if mark == "[" else self._keys
        elif is_at_the_top and mark == "\n":
            self._open[0] = (self._keys, "{") if self._in_header else self._open[0]
            self._in_header = False
            self._next_member()
        elif mark in ":=":
            self._takes_a_key = False
        elif mark in "{[":
            self._open.append((self._keys, mark))
            self._next_member()
        elif mark in "}],":
            del self._open[max(len(self._open) - (mark != ","), self._is_toml) :]
            self._next_member()

    def _next_member(self) -> None:
        self._keys, bracket = self._open[-1] if self._open else (self._keys, "")
        self._takes_a_key = bracket == "{"


def _name_at(text: str, offset: int) -> Span:
    before = _NAME.match(text[max(offset - _LONGEST_NAME, 0) : offset][::-1])
    after = _NAME.match(text, offset)
    assert before
    assert after
    return Span(offset - before.end(), after.end())
