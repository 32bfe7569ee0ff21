"""Choose the environment variable that is to hold a secret."""

import re
from itertools import count

from harness_lint.engine.rule import Load
from harness_lint.primitives.located import Primitive
from harness_lint.secrets.secret import Secret
from harness_lint.syntax.values import strings

_VARIABLE = re.compile(r"[A-Z][A-Z0-9_]*")
_REFERENCE = re.compile(r"(?:\$\{?(?:env:)?|\{env:)(\w+)")
_SET_BY_THE_SHELL = "PWD"


class VariableNames:
    """The names for one file. Two secrets never share one, or a service would be sent another's key."""

    def __init__(self, load: Load) -> None:
        self._text = load.document.text
        self._given: dict[tuple[str, str], str] = {}
        self._taken = {_SET_BY_THE_SHELL}
        self._users: dict[str, set[Primitive | None]] = {}
        for keys, string in strings(load.document.value):
            for name in [string] if load.place.passed_by_name else _REFERENCE.findall(string):
                self._users.setdefault(name, set()).add(load.imported.primitive_at(keys))

    def of(self, secret: Secret, owner: Primitive | None) -> str:
        server = _constant_case(owner.name) if owner else ""
        plain = plain_name(secret)
        qualified = f"{server}_{plain}" if server and not plain.startswith(server) else plain
        # `TOKEN` says too little to stand in a person's environment.
        preferred = plain if plain == secret.label or secret.shown else qualified
        key = (preferred, secret.span.of(self._text))
        if key not in self._given:
            # An entry may define a variable in one place and use it in another.
            own = {owner} if plain == secret.label else set()
            spare = (name for number in count(2) for name in (preferred, qualified, f"{qualified}_{number}"))
            name = next(n for n in spare if n not in self._taken and self._users.get(n, own) <= own)
            self._taken.add(name)
            self._given[key] = name
        return self._given[key]


def plain_name(secret: Secret) -> str:
    """The name that the secret has, or one made from its key or its kind."""
    if _VARIABLE.fullmatch(secret.label):
        return secret.label
    if secret.shown or not secret.label:
        return _constant_case(secret.kind.upper())
    return "TOKEN" if secret.label.lower() == "authorization" else _constant_case(secret.label) or "SECRET"


def _constant_case(words: str) -> str:
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", words)
    return "_".join(re.findall(r"[A-Z][A-Z0-9]*", apart.upper()))
