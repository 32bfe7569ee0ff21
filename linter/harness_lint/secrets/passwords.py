"""Tell a password that somebody uses from one that only stands for a password."""

import binascii
import re

from harness_lint.secrets.innocent import is_innocent, is_reference, is_sample
from harness_lint.syntax.regex import regex

SHORTEST_PASSWORD = 8
_STANDS_FOR_ONE = regex(
    r"[\W_]*(?:[a-z]+[_-]{1,2})*(?:my|db|the|some|app|user|super|secure|strong|real|new|api|access|proxy)*"
    r"(?:password|passwd|pass|pwd|pw|secret|token|key|p|x+|foo|bar|x-oauth-basic)(?:[_-]here)?[\d\W_]*"
    r"|p(?:@|%40)ss.*|[\W_]+|[\[({].*|\d{1,5}(?:[,;)].*)?",
    re.IGNORECASE,
)
_STOCK = regex(r"(?:admin|root|postgres|mysql|guest|test|dev|demo|user)\d*", re.IGNORECASE)
_STOCK_IN_A_CONFIG = regex(
    r"(?:minioadmin|neo4j|elastic|changeit|required|optional|disabled|localhost|none|null)\d*|.*(?:insert|enter)\W.*",
    re.IGNORECASE,
)
# A host name without a dot is a container or a machine on the local network.
_LOCAL_HOST = regex(r"[^.]*|127\.[\d.]+|0\.0\.0\.0|host\.docker\.internal|.*\.(?:localhost|local|test)")
_SAMPLE_HOST = regex(r"(?:.*\.)?example(?:\.(?:com|org|net))?")
_AS_LETTERS = str.maketrans("@4301$5", "aaeoiss")
_WORD_OF_AN_EXAMPLE = regex(
    r"pass|pwd|secret|secure|strong|weak|test|demo|mock|valid|wrong|correct|admin|user|hash|crypt|hunter|qwerty"
)
_COUNTS_UP = regex(r"[a-z_-]+1?23\d*")
_DIGIT_OR_SYMBOL = regex(r"[\d!@#$%^&*]")
_TYPED = regex(r"(?=.*[A-Za-z]{3})[A-Za-z0-9!@#$%^&*+=?~._-]+")
_BASE64 = regex(r"(?:[A-Za-z0-9+/]{4}){1,20}(?:[A-Za-z0-9+/]{2,3}={0,2})?")
_LOGIN_OR_WORD = regex(r"(?a)(?:[a-z]{1,12}:)?(?P<password>[\w-]+)\n?")


def is_made_up(password: str, *, in_a_config: bool = False) -> bool:
    """Whether a value that is not random is still a password, such as a name with a year.

    Documentation is full of passwords for tests, so more counts in a config of MCP servers.
    """
    if len(password) < SHORTEST_PASSWORD or not _TYPED.fullmatch(password[:100]) or is_innocent(password):
        return False
    if _is_a_stand_in(password) or _STOCK.fullmatch(password):
        return False
    if in_a_config:
        return not _STOCK_IN_A_CONFIG.fullmatch(password)
    has_a_word = _WORD_OF_AN_EXAMPLE.search(password.lower().translate(_AS_LETTERS))
    return bool(_DIGIT_OR_SYMBOL.search(password) and not has_a_word and not _COUNTS_UP.fullmatch(password))


def is_real_login(user: str, password: str, host: str, *, is_random: bool) -> bool:
    if is_reference(password) or is_sample(password) or _is_a_stand_in(password):
        return False
    if is_random:
        return True
    if _LOCAL_HOST.fullmatch(host) or is_innocent(password):
        return False
    is_stock = password == user or bool(_STOCK.fullmatch(password))
    return not (is_stock and _SAMPLE_HOST.fullmatch(host))


def encodes_a_stand_in(value: str) -> bool:
    """Whether the value is `admin` or `user:password` in base64, as in examples of Kubernetes and HTTP."""
    decoded = binascii.a2b_base64(f"{value}==").decode("latin-1") if _BASE64.fullmatch(value) else ""
    if not (found := _LOGIN_OR_WORD.fullmatch(decoded)):
        return False
    password = found["password"]
    return _is_a_stand_in(password) or is_sample(password) or bool(_STOCK.fullmatch(password))


def _is_a_stand_in(password: str) -> bool:
    return bool(_STANDS_FOR_ONE.fullmatch(password[:40]))
