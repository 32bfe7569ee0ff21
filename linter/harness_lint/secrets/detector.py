"""Decide which candidates are credentials."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from harness_lint.secrets.innocent import is_innocent, is_reference, is_sample
from harness_lint.secrets.names import credential_kind
from harness_lint.secrets.places import find_logins, find_places
from harness_lint.secrets.randomness import looks_random
from harness_lint.secrets.secret import Secret
from harness_lint.secrets.shapes import SHORTEST_TOKEN, find_shapes
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

_SHORTEST_PASSWORD = 8
_SHORTEST_KEY = 12
_NEEDLESS_ESCAPE = regex(r"\\(?:/|u00([2-7][0-9A-Fa-f]))")
_STANDS_FOR_A_PASSWORD = regex(
    r"[\W_]*(?:[a-z]+[_-]{1,2})*(?:my|db|the|some|app|user|super|secure|strong|real|new|api|access|proxy)*"
    r"(?:password|passwd|pass|pwd|pw|secret|token|key|p|x+|foo|bar|x-oauth-basic)[\d\W_]*"
    r"|p(?:@|%40)ss.*|[\W_]+|[\[({].*|\d{1,5}(?:[,;)].*)?",
    re.IGNORECASE,
)
_STOCK_PASSWORD = regex(r"(?:admin|root|postgres|mysql|guest|test|dev|demo|user)\d*", re.IGNORECASE)
# A host name without a dot is a container or a machine on the local network.
_LOCAL_HOST = regex(r"[^.]*|127\.[\d.]+|0\.0\.0\.0|host\.docker\.internal|.*\.(?:localhost|local|test)")
_SAMPLE_HOST = regex(r"(?:.*\.)?example(?:\.(?:com|org|net))?")


def find_secrets(text: str) -> list[Secret]:
    """The credentials in a text, in order and without overlap."""
    escapes = list(_NEEDLESS_ESCAPE.finditer(text)) if "\\" in text else []
    if not escapes:
        return _find(text)
    # Some JSON writers spell `/` as `\/` and `+` as `\u002b`. Search the plain text, and map the spans back.
    plain = _NEEDLESS_ESCAPE.sub(lambda escape: chr(int(escape[1] or "2f", 16)), text)
    saved = list(accumulate((len(escape[0]) - 1 for escape in escapes), initial=0))
    offsets = [escape.start() - before for escape, before in zip(escapes, saved, strict=False)]
    return [
        secret._replace(span=Span(*(edge + saved[bisect_left(offsets, edge)] for edge in secret.span)))
        for secret in _find(plain)
    ]


def find_secrets_after(label: str, text: str) -> list[Secret]:
    """Find the credentials in a value, given the key or the flag that comes before it."""
    if label.isidentifier() and len(label) < SHORTEST_TOKEN and not credential_kind(label):
        return find_secrets(text)
    lead = f'{label}{" " if label.startswith("-") else ": "}"' if label else ""
    found = [(secret, secret.span.shifted(-len(lead))) for secret in find_secrets(lead + text)]
    return [
        secret._replace(span=Span(max(span.start, 0), span.end)) for secret, span in found if span.end > 0
    ]


def _find(text: str) -> list[Secret]:
    placed, shaped, logins = find_places(text), list(find_shapes(text)), list(find_logins(text))
    if not (placed or shaped or logins):
        return []
    labels = {secret.span.start: secret.label for secret in placed if secret.label}
    by_shape = [secret._replace(label=labels.get(secret.span.start, "")) for secret in shaped]
    in_urls = [
        Secret(Span(*login.span("password")), "password")
        for login in logins
        if _is_real_login(login["user"], login["password"], login["host"])
    ]
    by_place = [secret for secret in placed if _is_literal(secret.span.of(text), secret.kind)]
    return without_overlap([*by_shape, *in_urls, *by_place])


def _is_literal(value: str, kind: str) -> bool:
    shortest = _SHORTEST_PASSWORD if kind == "password" else _SHORTEST_KEY
    return len(value) >= shortest and " " not in value and not is_innocent(value) and looks_random(value)


def _is_real_login(user: str, password: str, host: str) -> bool:
    if is_reference(password) or is_sample(password) or _STANDS_FOR_A_PASSWORD.fullmatch(password[:40]):
        return False
    if _is_literal(password, "password"):
        return True
    if _LOCAL_HOST.fullmatch(host) or is_innocent(password):
        return False
    is_stock = password == user or bool(_STOCK_PASSWORD.fullmatch(password))
    return not (is_stock and _SAMPLE_HOST.fullmatch(host))


def without_overlap(secrets: Iterable[Secret]) -> list[Secret]:
    """Merge the secrets that overlap.

    If two start at the same offset, the earlier in the list gives its kind.
    """
    kept: list[Secret] = []
    for secret in sorted(secrets, key=lambda secret: secret.span.start):
        if not kept or secret.span.start >= kept[-1].span.end:
            kept.append(secret)
        elif secret.span.end > kept[-1].span.end:
            kept[-1] = kept[-1]._replace(span=Span(kept[-1].span.start, secret.span.end))
    return kept
