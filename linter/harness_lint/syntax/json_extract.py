"""Keep a few members of a JSON file, each at its own line and column, and blank out all the rest."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_KEY = regex(rf"\s*[{{,]\s*({_STRING})\s*:\s*")
_NOT_PUNCTUATION = regex(rf'{_STRING}|"[^\n]*|[A-Za-z_][\w-]{{5,}}')


def extract(text: str, wanted: Mapping[str, Sequence[str]]) -> str:
    """Return an object that has, under each name in `wanted`, the value at that name's keys.

    A name is written in the place of its last key, so it must not be longer than that key.
    A text that is not JSON keeps only its punctuation, which is enough to find the mistake.
    """
    try:
        json.loads(text)
        found = [(*member, name) for name, keys in wanted.items() for member in _find(text, 0, keys)]
    except (ValueError, RecursionError):
        return _NOT_PUNCTUATION.sub(_blanked, text)
    parts, done = list[str](), 0
    for key, value, name in sorted(found):
        gap = _blank(text[done : key.start], "," if parts else "{")
        parts += [gap, f'"{name}"'.ljust(key.end - key.start), text[key.end : value.end]]
        done = value.end
    return "".join(parts) + "\n}\n" if parts else "{}\n"


def _find(text: str, start: int, keys: Sequence[str]) -> Iterator[tuple[Span, Span]]:
    """Yield the key and the value of the member at these keys, in the value that starts at this offset."""
    is_an_object = text[start : start + 1024].lstrip().startswith("{")
    while is_an_object and (key := _KEY.match(text, start)):
        _, start = json.JSONDecoder().raw_decode(text, key.end())
        if json.loads(key[1]) == keys[0]:
            here = Span(*key.span(1)), Span(key.end(), start)
            yield from _find(text, key.end(), keys[1:]) if keys[1:] else [here]


def _blank(text: str, punctuation: str) -> str:
    """Return the punctuation, and white space that ends at the same line and column as the text."""
    *earlier, last = text.split("\n")
    return punctuation + "\n" * len(earlier) + " " * (len(last) - (not earlier))


def _blanked(word: re.Match[str]) -> str:
    return (
        re.sub(r'\\.|[^"]', lambda part: " " * len(part[0]), word[0])
        if word[0][0] == '"'
        else "?" * len(word[0])
    )
