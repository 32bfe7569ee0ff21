"""Choose the environment variable for a secret, and the part of a string that moves into it."""

import re
from collections.abc import Iterator
from itertools import count

from harness_lint.secrets.secret import Secret
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

SET_BY_THE_SHELL = "PWD"
_VARIABLE = regex(r"[A-Z][A-Z0-9_]*")
_REFERENCE = regex(r"(?:\$\{?(?:env:)?|\{env:)(\w+)")


def names_in(text: str, may_be_a_name: bool) -> list[str]:
    """Return the variables that a string may refer to.

    With `may_be_a_name`, the whole string may be a variable's name.
    """
    return [text] if may_be_a_name else _REFERENCE.findall(text)


def candidate_names(secret: Secret, server: str) -> Iterator[str]:
    """Yield names for the secret's variable without end, the best first."""
    prefix, plain = constant_case(server), plain_name(secret)
    qualified = f"{prefix}_{plain}" if prefix and not f"{plain}_".startswith(f"{prefix}_") else plain
    # A name such as `TOKEN` is too vague for a person's environment.
    yield plain if plain == secret.label or secret.shown else qualified
    yield qualified
    yield from (f"{qualified}_{number}" for number in count(2))


def plain_name(secret: Secret) -> str:
    """Return the variable name that the secret already has, or one made from its key or its kind."""
    if _VARIABLE.fullmatch(secret.label):
        return secret.label
    if secret.shown or not secret.label:
        return constant_case(secret.kind.upper())
    return "TOKEN" if secret.label.lower() == "authorization" else constant_case(secret.label) or "SECRET"


def constant_case(words: str) -> str:
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", words)
    return "_".join(re.findall(r"[A-Z][A-Z0-9]*", apart.upper()))


def part_that_moves(secret: Secret, string: str, part: Span) -> Span | None:
    """Return the part of the string that moves into the variable, given the part that is the secret."""
    prefix = part.of(string)[: secret.shown]
    if prefix.startswith("-----"):  # a private key goes with its closing line
        return Span(0, len(string)) if part.start == 0 else None
    if "/" in prefix:  # a token in a service's address: the address stays
        return Span(part.start + secret.shown, part.end)
    return part
