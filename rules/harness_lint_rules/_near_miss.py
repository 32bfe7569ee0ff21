"""Find the known name that a wrong one was meant to be."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from harness_lint.syntax.regex import regex

_WORD = regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+|[^\x00-\x7f]+")
_LONGEST_NAME = 60


def near_miss(name: str, known: Collection[str], synonyms: Mapping[str, str]) -> str | None:
    """Return a known name that differs from this one only in case, separators, synonyms or a typo."""
    if len(name) > _LONGEST_NAME:
        return None
    for replaced in ({}, synonyms) if synonyms else ({},):
        spelling = _normal(name, replaced)
        slips, letters = 2 if len(spelling) >= 10 else 1, set(spelling)
        # Comparing lengths and sets of letters is quick, and rules out nearly every name.
        distances = {
            each: _distance(spelling, theirs)
            for each, theirs in _spellings(tuple(known), tuple(replaced.items())).items()
            if abs(len(theirs) - len(spelling)) <= slips and len(letters ^ set(theirs)) <= 2 * slips
        }
        nearest = min(distances, key=distances.__getitem__, default=None)
        if nearest is not None and distances[nearest] <= slips:
            return nearest
    return None


@lru_cache(maxsize=64)
def _spellings(known: tuple[str, ...], synonyms: tuple[tuple[str, str], ...]) -> dict[str, str]:
    return {each: _normal(each, dict(synonyms)) for each in known}


def differs_only_in_style(one: str, other: str) -> bool:
    """Whether they differ in nothing but case and separators."""
    return _normal(one, {}) == _normal(other, {})


def _normal(name: str, synonyms: Mapping[str, str]) -> str:
    return "".join(synonyms.get(word, word) for word in map(str.lower, _WORD.findall(name)))


def _distance(one: str, other: str) -> int:
    """The fewest letters to add, drop, change or swap with a neighbour."""
    rows = [list(range(len(other) + 1))]
    for i, letter in enumerate(one, start=1):
        row = [i]
        for j, theirs in enumerate(other, start=1):
            row.append(min(row[-1] + 1, rows[-1][j] + 1, rows[-1][j - 1] + (letter != theirs)))
            if i > 1 and j > 1 and letter == other[j - 2] and theirs == one[i - 2]:
                row[-1] = min(row[-1], rows[-2][j - 2] + 1)
        rows.append(row)
    return rows[-1][-1]
