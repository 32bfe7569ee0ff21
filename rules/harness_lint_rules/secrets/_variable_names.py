"""Choose the environment variable that is to hold a secret."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import TypeAlias

from harness_lint.engine.rule import Load, Project
from harness_lint.formats.commands import Primitive
from harness_lint.secrets.detector import find_secrets
from harness_lint.secrets.secret import Secret
from harness_lint.secrets.variable_names import SET_BY_THE_SHELL, candidate_names, names_in, plain_name
from harness_lint.syntax.document import Document
from harness_lint.syntax.values import KeyPath, strings

_Owner: TypeAlias = str | tuple[str, KeyPath] | None
"""An MCP server's name, which is the same in each harness's config, or else the place of a hook."""


class VariableNames:
    """Chooses the names for a whole repository, in the same way whichever of its files are being fixed.

    Two secrets never share one, which would send one service's key to another.
    """

    def __init__(self, project: Project) -> None:
        self._given: dict[tuple[str, str], str] = {}
        self._numbered: dict[tuple[str, ...], Iterator[str]] = {}
        self._taken = {SET_BY_THE_SHELL}
        self._users: dict[str, set[_Owner]] = {}
        files = (each for each in project.graph.harness_files if each.format.may_hold_commands(each.source))
        loads = [
            Load(file, document, is_used=True)
            for file in files
            if isinstance(document := file.parse(), Document)
        ]
        for load in loads:
            for keys, string in strings(load.document.value):
                for name in names_in(string, bool(load.format.passed_by_name)):
                    self._users.setdefault(name, set()).add(_owner(load, load.contents.primitive_at(keys)))
        for load in loads:
            for secret in find_secrets(load.document.text):
                if (at := load.document.keys_at(secret.span.start)) is not None:
                    self.of(secret, load, load.contents.primitive_at(at))

    def of(self, secret: Secret, load: Load, owner: Primitive | None) -> str:
        server = owner.name if owner else ""
        key = (next(candidate_names(secret, server)), secret.span.of(load.document.text))
        if key not in self._given:
            # An entry may define a variable in one place and use it in another.
            own = {_owner(load, owner)} if plain_name(secret) == secret.label else set()
            fresh = candidate_names(secret, server)
            best = tuple(islice(fresh, 2))
            # Numbering continues from the last secret that had the same candidate names.
            spare = chain(best, self._numbered.setdefault(best, fresh))
            name = next(n for n in spare if n not in self._taken and self._users.get(n, own) <= own)
            self._taken.add(name)
            self._given[key] = name
        return self._given[key]


def _owner(load: Load, primitive: Primitive | None) -> _Owner:
    return primitive and (primitive.name or (load.path, primitive.keys))
