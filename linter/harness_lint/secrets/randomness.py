"""Tell random text, such as a token, from text that a person typed."""

import re

from harness_lint.syntax.regex import regex

_LETTERS = regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\x00-\x7f]")
_SEGMENT = regex(rf"{_LETTERS.pattern}|[0-9]+|[^A-Za-z0-9]")
_UNSPEAKABLE = regex(
    r"[^aeiouy]{5}|[aeiou]{4}|q(?!u|l|$)|[jvxz][^aeiouypt]|[^aeioubdn]j|[^aeiouyt][xz]|[bcfgpvw][kvw](?<!ck)"
    r"|^(?![aeiouy]|.[aeiouy]|[bcdfgpstw][hlrw]|s[ckmnpqt]|kn|ps|dy)"
    r"|[^aeiouy](?<![lnrscwtgdpfkbmxh])[^aeiouy]$"
)
_REPEAT = regex(r"(.)\1{3,}|(..)\2{2,}")
_KEYBOARD_ROWS = "01234567890 abcdefghijklmnopqrstuvwxyz 09876543210 zyxwvu fedcba"
_INTERLEAVED = regex(r"a1b2c3|1a2b3c", re.IGNORECASE)


def typed_share(text: str) -> float:
    """The share of the letters and digits that lie in words, runs (`abc`, `123`) or repeats (`xxxx`)."""
    text = text[:400]
    if _INTERLEAVED.search(text):
        return 1.0
    typed: set[int] = set()
    for letters in _LETTERS.finditer(text):
        if _is_word(text, *letters.span()):
            typed.update(range(*letters.span()))
    for repeat in _REPEAT.finditer(text):
        typed.update(range(*repeat.span()))
    for start in range(len(text) - 2):
        if text[start : start + 3].lower() in _KEYBOARD_ROWS:
            typed.update(range(start, start + 3))
    counted = [index in typed for index, character in enumerate(text) if character.isalnum()]
    return sum(counted) / len(counted) if counted else 1.0


def looks_random(text: str) -> bool:
    """Whether a value that has no known prefix looks randomly generated."""
    sample = text[:400]
    letters = sum(map(str.isalpha, sample))
    if not sample.isascii() or letters < 2:
        return False
    if any(map(str.isdigit, sample)):
        return typed_share(sample) < (0.5 if len(sample) >= 20 else 0.4)
    # Without a digit it could be an identifier, unless its case changes at about every other letter.
    return letters >= 12 and letters / len(_SEGMENT.findall(sample)) < 3.6 and typed_share(sample) < 0.35


def _is_word(text: str, start: int, end: int) -> bool:
    """A short run is a word only between separators, since random text is full of pronounceable ones."""
    if end - start <= 4 and not text[end : end + 1].isalnum() and not (start and text[start - 1].isalnum()):
        return text[start].isalpha()
    if end - start < 4:
        return False
    lowered = text[start:end].lower()
    return any(vowel in lowered for vowel in "aeiouy") and not _UNSPEAKABLE.search(lowered)
