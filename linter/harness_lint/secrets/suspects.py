"""Find what only might be a credential.

A finding needs evidence. A suspect is no finding, but no report prints it and no command passes it on.
"""

from collections.abc import Iterator, Sequence

from harness_lint.secrets.detector import find_secrets, without_overlap
from harness_lint.secrets.literals import is_a_stand_in, may_be_a_credential
from harness_lint.secrets.names import credential_kind
from harness_lint.secrets.password_flags import values_of_short_flags
from harness_lint.secrets.passwords import is_made_up
from harness_lint.secrets.places import find_places
from harness_lint.secrets.randomness import looks_random
from harness_lint.secrets.runs import Runs
from harness_lint.secrets.secret import Secret
from harness_lint.secrets.urls import find_logins
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

RANDOM_WORD = "secret"
"""The kind of a suspect that has no telling place."""
WORDS_THAT_TELL = 8
"""How many arguments before a value can show that it is a password."""
_LONG_WORD = Runs("_+-", shortest=12)
_LONG_BASE64 = Runs("+/", shortest=32)
_REST_OF_WORD = regex(r"""[^\s"'`\\]{0,100}(?<![,;.)\]}])""")
_UTF_16 = regex(r"\0(?:[^\0]\0){3,2000}[^\0]?")

_BEFORE_A_HASH = regex(r"(?:sha\d*[:-]|[\w.][@#]|/(?:blob|commit|tree|raw)/)\Z")
_HASH = regex(r"[0-9a-f]{40}|[0-9a-f]{64}")
_BETWEEN_PARTS = regex(r"[_/+-]+")
# A part of a model's name, a release, a date or a path.
_PART_OF_A_NAME = regex(r"\w{0,4}|\d+|\d\dT\d\d|[A-Z]?[a-z]+\d{0,4}|[A-Z]{1,6}\d{0,5}|[a-z]\d+")


def find_suspects(text: str) -> Iterator[Secret]:
    """Yield each literal in a credential's place, and each long random word. They may overlap."""
    yield from (_whole(secret, text) for secret in find_places(text) if may_be_a_credential(secret, text))
    for login in find_logins(text):
        password = login.password.of(text)
        if not is_a_stand_in(password) and (login.host is not None or _may_be_a_password(password)):
            yield Secret(login.password, "password")
    for span in values_of_short_flags(text):
        if is_made_up(span.of(text)) and not span.of(text).islower():
            yield Secret(span, "password")
    for runs in (_LONG_WORD, _LONG_BASE64):
        yield from (Secret(word, RANDOM_WORD) for word in runs.spans_in(text) if _is_random(word, text))
    for appended in _UTF_16.finditer(text) if "\0" in text else ():
        yield Secret(Span(max(appended.start() - 1, 0), appended.end()), RANDOM_WORD)


def find_possible_secrets(text: str, label: str = "") -> list[Secret]:
    """Return the secrets and the suspects, in order and without overlap.

    `label` is the key that comes before the text, or the arguments that do, such as "-u sa -p".
    """
    is_telling = label.startswith("-") or " " in label or credential_kind(label)
    lead = f'{label}{" " if " " in label or label.startswith("-") else ": "}"' if is_telling else ""
    found = without_overlap([*find_secrets(lead + text), *find_suspects(lead + text)])
    spans = ((secret, secret.span.shifted(-len(lead))) for secret in found)
    return [secret._replace(span=Span(max(at.start, 0), at.end)) for secret, at in spans if at.end > 0]


def label_of(argument: str, before: Sequence[str]) -> str:
    """Return the label for an argument: those before it, if it is a flag or follows one."""
    is_a_flags_value = argument.startswith("-p") or (before and before[-1].startswith("-"))
    return " ".join(before) if is_a_flags_value else ""


def _whole(secret: Secret, text: str) -> Secret:
    """Extend a password to the end of its word, since one without quotes may contain any symbol."""
    rest = _REST_OF_WORD.match(text, secret.span.end) if secret.kind == "password" else None
    return secret._replace(span=Span(secret.span.start, rest.end())) if rest else secret


def _may_be_a_password(value: str) -> bool:
    return looks_random(value) or is_made_up(value)


def _is_random(word: Span, text: str) -> bool:
    """The hash that pins a commit or an image is public, and a copy would not work without it."""
    value = word.of(text)
    if _HASH.fullmatch(value) and _BEFORE_A_HASH.search(text, max(word.start - 8, 0), word.start):
        return False
    parts = _BETWEEN_PARTS.split(value[:400])
    return not (len(parts) > 1 and all(map(_PART_OF_A_NAME.fullmatch, parts))) and looks_random(value)
