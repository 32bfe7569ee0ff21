"""Recognize the keys, flags and variables whose names say that they hold a credential."""

from functools import lru_cache

from harness_lint.syntax.regex import regex

QUOTES = "\"'`\u201c\u201d\u2018\u2019"
_WORD = regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_PASSWORD = regex(r".*(?:password|passwd|passphrase)|pass|pwd|pw")
_CREDENTIAL = regex(
    r".*(?:token|secret|apikey|accesskey|secretkey|privatekey|authkey)|apikeys|keys?"
    r"|auth|authorization|authentication|bearer|cookie|credentials?|creds|jwt|pat"
)
SESSION = "session string"
STEMS = "pass pw token secret key auth bearer cookie cred jwt pat sig session".split()
"""Every name of a credential contains one of these, in upper or lower case."""
# These make a name describe something else: `PUBLIC_KEY`, `cacheKey`, `nextPageToken`.
_OTHER_QUALIFIERS = frozenset(
    "anon cache continuation csrf dedup dedupe foreign gpg host idempotency issue object page pagination "
    "partition project pub public publishable routing row site socket sort sync websocket xsrf "
    "doc document file folder node sheet spreadsheet wiki".split()
)
# The key of one of these is its id, although its token may be a credential.
_NAMED_BY_A_KEY = frozenset(
    "asset board build calendar collection component dataset design entity entry feature flag form frame "
    "image index item job layout library lock map record set space style table task template translation "
    "variable view".split()
)
_NAMES_OF_SERVERS = ("mcpServers", "mcp_servers", '"servers"', '"mcp"', "context_servers")
# These make it an attribute of a credential: `KEY_ID`, `TOKEN_URL`, `AUTH_DOMAIN`.
_ATTRIBUTES = frozenset(
    "account address alias algorithm arn audience bucket checksum client contract digest dir domain email "
    "endpoint expires expiry file fingerprint format hash host id ids issuer label method mint mode model "
    "name org path prefix provider ref region scope scopes sha sid tenant thumbprint type uri url user "
    "username uuid version".split()
)


@lru_cache(maxsize=4096)
def credential_kind(name: str) -> str | None:
    """Return "password", "credential" or "session string" if the name says that its value is one."""
    words = [word.lower() for word in _WORD.findall(name)]
    if not words or words[-1] in _ATTRIBUTES or "public" in words:
        return None
    for before, word in zip(["", *words], words, strict=False):
        if _PASSWORD.fullmatch(word):
            return "password"
        # A bare `key` is a credential only as a flag or in a URL. Elsewhere it is the key of a key-value
        # pair.
        is_bare_key = word in ("key", "keys") and not before and not name.startswith(("-", "?", "&"))
        is_qualified = word in ("key", "keys", "token") and before in _OTHER_QUALIFIERS
        is_an_id = word in ("key", "keys") and before in _NAMED_BY_A_KEY
        if _CREDENTIAL.fullmatch(word) and not (is_bare_key or is_qualified or is_an_id):
            return "credential"
    if words[-1] == "session" or words[-2:] == ["session", "string"]:
        return SESSION
    return "credential" if name in ("?sig", "&sig") else None


def is_name_of_a_credential(name: str) -> bool:
    """Whether the name is that of a credential itself: `API_TOKEN`, but not `AUTH_ENABLED`."""
    last = "".join(_WORD.findall(name)[-1:]).lower()
    is_a_noun = last != "auth" and (_PASSWORD.fullmatch(last) or _CREDENTIAL.fullmatch(last))
    return bool(is_a_noun and credential_kind(name))


@lru_cache(maxsize=1)  # one text may have thousands of places
def lists_mcp_servers(text: str) -> bool:
    """Whether the text has a key under which some tool lists its MCP servers."""
    return any(name in text for name in _NAMES_OF_SERVERS)
