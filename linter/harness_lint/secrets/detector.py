"""Decide which candidates are credentials."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache

from harness_lint.secrets.innocent import is_innocent
from harness_lint.secrets.names import is_name_of_a_credential, lists_mcp_servers
from harness_lint.secrets.passwords import SHORTEST_PASSWORD, encodes_a_stand_in, is_made_up, is_real_login
from harness_lint.secrets.places import find_places
from harness_lint.secrets.randomness import looks_random
from harness_lint.secrets.secret import Secret
from harness_lint.secrets.shapes import find_shapes
from harness_lint.secrets.urls import Login, find_logins
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

_SHORTEST_KEY = 12
# Some JSON writers spell `/` as `\/` and `+` as `\u002b`, and UTF-16 has a zero byte beside each letter.
_NEEDLESS = regex(r"\\(?:/|u00([2-7][0-9A-Fa-f]))|\0+")


@lru_cache(maxsize=16)  # a name or a new file is searched on import, on export and by the rules
def find_secrets(text: str) -> Sequence[Secret]:
    """The credentials in a text, in order and without overlap."""
    may_differ = "\0" in text or ("\\" in text and ("\\/" in text or "\\u00" in text))
    plain = _NEEDLESS.sub(_plainly, text) if may_differ else text
    found = _find(plain)
    if not found or len(plain) == len(text):
        return found
    # Map the spans back: `saved[n]` is how many characters the first n replacements took out.
    ends, saved = array("q"), array("q", [0])
    for each in _NEEDLESS.finditer(text):
        saved.append(saved[-1] + len(each[0]) - len(_plainly(each)))
        ends.append(each.end() - saved[-1])

    def in_text(start: int, end: int) -> Span:
        return Span(start + saved[bisect_right(ends, start)], end + saved[bisect_right(ends, end)])

    return [secret._replace(span=in_text(*secret.span)) for secret in found]


def _plainly(needless: re.Match[str]) -> str:
    return "" if needless[0][0] == "\0" else chr(int(needless[1] or "2f", 16))


def _find(text: str) -> list[Secret]:
    placed, shaped, logins = find_places(text), list(find_shapes(text)), list(find_logins(text))
    if not (placed or shaped or logins):
        return []
    labels = {secret.span.start: secret.label for secret in placed if secret.label}
    by_shape = [secret._replace(label=labels.get(secret.span.start, "")) for secret in shaped]
    in_logins = [Secret(login.password, "password") for login in logins if _is_a_login(login, text)]
    by_place = [secret for secret in placed if _is_a_credential(secret, text)]
    return without_overlap([*by_shape, *in_logins, *by_place])


def _is_a_credential(place: Secret, text: str) -> bool:
    value = place.span.of(text)
    if encodes_a_stand_in(value):
        return False
    if place.kind != "password":
        is_cut_short = text.startswith(("...", "\u2026"), place.span.end)
        return not is_cut_short and _is_random(value, _SHORTEST_KEY)
    if _is_random(value, SHORTEST_PASSWORD):
        return True
    # The value of `PASSWORD_POLICY` is no password, nor is that of a bare `pass`.
    if place.label and (place.label.lower() == "pass" or not is_name_of_a_credential(place.label)):
        return False
    is_in_a_server = place.label.isupper() or place.label.startswith("--")
    return is_made_up(value, in_a_config=is_in_a_server and lists_mcp_servers(text))


def _is_a_login(login: Login, text: str) -> bool:
    password = login.password.of(text)
    is_random = _is_random(password, SHORTEST_PASSWORD)
    if login.host is None:
        return is_random or is_made_up(password)
    return is_real_login(login.user, password, login.host, is_random=is_random)


def _is_random(value: str, shortest: int) -> bool:
    return len(value) >= shortest and " " not in value and not is_innocent(value) and looks_random(value)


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
