"""Find the parts of URLs and connection strings that may be credentials."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from harness_lint.secrets.names import QUOTES, lists_mcp_servers
from harness_lint.secrets.secret import Secret
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

_HOST = r"(?P<host>\[[0-9a-f:]+\]|[\w.${}<>-]*)"
_USER = rf"://(?P<user>[^\s:/?#{QUOTES}]{{0,200}})"
_LOGIN = regex(rf"{_USER}:(?P<password>[^\s/?{QUOTES}\\]{{1,400}})@{_HOST}")
# A generated password is often pasted in with its `/` or `?`. After a port, those start a path or a query.
_UNESCAPED_LOGIN = regex(
    rf"{_USER}:(?!\d+[/?])"
    r"(?=[^@]{8,200}@[A-Za-z])"  # Looking for the `@` first is much quicker where there is none.
    rf"(?P<password>[^\s@{QUOTES}\\]{{8,200}})@{_HOST}"
)
# The key in an address for error reports, which ends in a project's number, is public.
_TOKEN_AS_USER = regex(
    r"://([A-Za-z0-9][\w%+=.-]{15,400})(?::(?:x-oauth-basic|[xX])?)?@(?![\w.:-]{1,200}/\d+\b(?![/.-]))"
)
_DATABASE = regex(
    r"@(?:(?:tcp|unix)\((?P<in_brackets>[^():\s]{0,200})"
    r"|(?://)?(?!sha\d)(?P<host>[A-Za-z][\w.-]{0,200}|\d{1,3}(?:\.\d{1,3}){3})(?::\d{2,5}\b|(?<=[A-Za-z])/\w))"
)
_LOGIN_BEFORE = regex(
    rf"(?:\A|[\s=({QUOTES}]|:thin:)(?P<user>[A-Za-z_][\w.-]{{0,60}})"
    rf"(?::(?!//|oracle:)|(?P<slash>/))(?P<password>[^\s/{QUOTES}\\]{{1,100}})\Z"
)

_URL = regex(r"://(?P<host>[\w.:@-]{1,300})(?P<path>/[\w%+=~./-]{16,2000})")
# Not the name of a file, which has a short ending.
_LONG_SEGMENT = regex(r"/([\w%+=~-]{16,}(?:\.[\w-]{6,}){0,2})(?![^/.]|\.\w)")
_HOST_OF_AN_ENDPOINT = regex(r"mcp|hooks?\.|\.(?:infura\.io|alchemy\.com|quiknode\.pro|chainstack\.com)\Z")
_PATH_OF_AN_ENDPOINT = regex(r"/(?:mcp|sse|(?:web)?hooks?)(?:/|\Z)")
_KEY_OF_AN_ADDRESS = regex(r"(?:url|Url)[\"']? *[:=] *[\"']?\w+\Z")
_BEFORE_A_CREDENTIAL = regex(r"(?:api[-_]?)?key|token|secret")
_BEFORE_AN_ID = regex(
    r"blob|tree|raw|archive|d|design|(?:commit|file|doc|document|page|project|tenant|org|organization|account"
    r"|workspace|space|team|subscription|environment|database|collection|asset|run|job|session|runtime)s?"
)
_HOLDS_DOCUMENTS = regex(r"(?:\A|\.)(?:github(?:usercontent)?\.com|gitlab\.com|notion\.(?:so|site))\Z")


class Login(NamedTuple):
    user: str
    password: Span
    host: str | None
    """None if the text might be something other than a login, so that only its password can tell."""


def find_logins(text: str) -> Iterator[Login]:
    """Yield the logins with a password, in URLs and in connection strings that have no scheme."""
    if "@" not in text:
        return
    for login in _LOGIN.finditer(text):
        yield Login(login["user"], Span(*login.span("password")), login["host"])
    for login in _UNESCAPED_LOGIN.finditer(text):
        if re.search("[/?]", login["password"]):
            yield Login(login["user"], Span(*login.span("password")), None)
    for database in _DATABASE.finditer(text):
        start = max(database.start() - 170, 0)
        if before := _LOGIN_BEFORE.search(text[start : database.start()]):
            host = None if before["slash"] else database["in_brackets"]
            yield Login(before["user"], Span(*before.span("password")).shifted(start), host)


def find_url_places(text: str) -> Iterator[Secret]:
    """Yield a URL's long user name, and the long segments in the path of an MCP server or a webhook."""
    if "://" not in text:
        return
    for user in _TOKEN_AS_USER.finditer(text) if "@" in text else ():
        yield Secret(Span(*user.span(1)), "credential")
    for url in _URL.finditer(text):
        for segment in _LONG_SEGMENT.finditer(url["path"]):
            before = url["path"][: segment.start()].rpartition("/")[2]
            if _BEFORE_A_CREDENTIAL.fullmatch(before) or (
                _is_an_endpoint(url) and not _BEFORE_AN_ID.fullmatch(before)
            ):
                yield Secret(Span(*segment.span(1)).shifted(url.start("path")), "credential")


def _is_an_endpoint(url: re.Match[str]) -> bool:
    """Whether the URL is one that a program calls, and not that of a page."""
    text, host = url.string, url["host"]
    if _HOLDS_DOCUMENTS.search(host):
        return False
    has_a_key = _KEY_OF_AN_ADDRESS.search(text, max(url.start() - 20, 0), url.start())
    return bool(
        _HOST_OF_AN_ENDPOINT.search(host)
        or _PATH_OF_AN_ENDPOINT.search(url["path"])
        or (has_a_key and lists_mcp_servers(text))
    )
