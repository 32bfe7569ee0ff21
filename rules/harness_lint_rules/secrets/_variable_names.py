"""Choose the environment variable that is to hold a secret."""

from collections.abc import Iterator
from itertools import chain, islice

from harness_lint.engine.rule import Load
from harness_lint.formats.commands import Primitive
from harness_lint.secrets.secret import Secret
from harness_lint.secrets.variable_names import SET_BY_THE_SHELL, candidate_names, names_in, plain_name
from harness_lint.syntax.values import strings


class VariableNames:
    """Chooses the names for one file.

    Two secrets never share one, which would send one service's key to another.
    """

    def __init__(self, load: Load) -> None:
        self._text = load.document.text
        self._given: dict[tuple[str, str], str] = {}
        self._numbered: dict[tuple[str, ...], Iterator[str]] = {}
        self._taken = {SET_BY_THE_SHELL}
        self._users: dict[str, set[Primitive | None]] = {}
        for keys, string in strings(load.document.value):
            for name in names_in(string, bool(load.format.passed_by_name)):
                self._users.setdefault(name, set()).add(load.contents.primitive_at(keys))

    def of(self, secret: Secret, owner: Primitive | None) -> str:
        server = owner.name if owner else ""
        key = (next(candidate_names(secret, server)), secret.span.of(self._text))
        if key not in self._given:
            # An entry may define a variable in one place and use it in another.
            own = {owner} if plain_name(secret) == secret.label else set()
            fresh = candidate_names(secret, server)
            best = tuple(islice(fresh, 2))
            # Numbering continues from the last secret that had the same candidate names.
            spare = chain(best, self._numbered.setdefault(best, fresh))
            name = next(n for n in spare if n not in self._taken and self._users.get(n, own) <= own)
            self._taken.add(name)
            self._given[key] = name
        return self._given[key]
