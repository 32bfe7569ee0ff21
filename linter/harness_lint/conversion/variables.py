"""Find the secrets in a conversion, and choose an environment variable for each."""

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain

from harness_lint.discovery.items import Item
from harness_lint.secrets.detector import without_overlap
from harness_lint.secrets.passwords import is_made_up
from harness_lint.secrets.randomness import looks_random
from harness_lint.secrets.secret import Secret
from harness_lint.secrets.suspects import RANDOM_WORD, find_possible_secrets
from harness_lint.secrets.variable_names import SET_BY_THE_SHELL, candidate_names, names_in, part_that_moves
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Span
from harness_lint.syntax.values import strings

_SHORTEST_TO_KNOW_AGAIN = 8


class Variables:
    """Never gives two secrets one name, which would send one service's key to another."""

    def __init__(self, users: Iterable[Item]) -> None:
        """`users` are the hooks and MCP servers whose variable names are already taken."""
        self._meanings: dict[str, Hashable] = {SET_BY_THE_SHELL: SET_BY_THE_SHELL}
        self._known: dict[str, dict[str, Secret]] = {}
        self._names: dict[tuple[str, str, str], str] = {}
        self._untried: dict[tuple[str, str], Iterator[str]] = {}
        for item in users:
            for _, text in strings(item.value):
                self._meanings |= {
                    name: name for name in names_in(text, bool(item.file.format.passed_by_name))
                }

    def claim(self, name: str, meaning: Hashable) -> bool:
        return self._meanings.setdefault(name, meaning) == meaning

    def name_for(self, secret: Secret, value: str, owner: str) -> str:
        candidates = candidate_names(secret, owner)
        first = next(candidates)
        if (first, owner, value) not in self._names:
            # Trying each numbered name again would be quadratic in a file of hashes.
            untried = self._untried.setdefault((first, owner), candidates)
            free = (name for name in chain([first], untried) if self.claim(name, ("secret", value)))
            self._names[first, owner, value] = next(free)
        return self._names[first, owner, value]

    def secrets_in(self, text: str, label: str, source: Source) -> list[Secret]:
        """Find the parts of a text that must not be copied: whatever a report would mask.

        A value that is a secret anywhere in its file counts here too.
        """
        repeats = [
            secret._replace(span=Span(*found.span()))
            for value, secret in self._secrets_of(source).items()
            if value in text
            for found in re.finditer(re.escape(value), text)
        ]
        # The first of several gives the variable's name, and a random word has none to give.
        found = sorted([*find_possible_secrets(text, label), *repeats], key=lambda s: s.kind == RANDOM_WORD)
        return without_overlap(
            each._replace(span=part_that_moves(each, text, each.span) or each.span) for each in found
        )

    def _secrets_of(self, source: Source) -> dict[str, Secret]:
        if source.path not in self._known:
            # A random word is known wherever it is, and needs no other place to give it away.
            placed = (each for each in find_possible_secrets(source.text) if each.kind != RANDOM_WORD)
            found = {secret.span.of(source.text): secret for secret in placed}
            self._known[source.path] = {
                value: secret
                for value, secret in found.items()
                if len(value) >= _SHORTEST_TO_KNOW_AGAIN and (looks_random(value) or is_made_up(value))
            }
        return self._known[source.path]
