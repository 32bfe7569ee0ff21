"""Recognise the absolute paths that exist on one machine only."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from harness_lint.formats.commands import Use
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span


class PathKind(Enum):
    HOME = "is in one person's home folder, so nobody else has it"
    PACKAGE_PREFIX = "is missing wherever that package manager did not install it"
    LOCAL = "is on one machine only, so nobody else has it"


class MachinePath(NamedTuple):
    span: Span
    kind: PathKind


_IN_A_PATH = r"[^\s\"'`,;:|&()<>?\u3000-\u303f\uff00-\uffef]"
_CANDIDATE = regex(
    r"(?:(?<![\w.~$%}\])*/\\+-])(?<![A-Za-z_]>)|(?<=:-))"  # not the tail of a relative path or a URL
    r"(?:file:(?://localhost)?/+(?:[A-Za-z](?::|%3A))?|sqlite:////|[A-Za-z]:(?!//)[\\/]|\\\\|/)"
    rf"{_IN_A_PATH}*(?: Files(?: \(x86\))?{_IN_A_PATH}*)*",
    re.ASCII,
)
_FROM_A_HOME = regex(r"/(?:(?i:users)|home)/.*")
_SCHEME = regex(r"file:(?://localhost)?/+(?=[A-Za-z](?::|%3A))|(?:file|sqlite):(?://localhost)?/*(?=/)")
_DRIVE = r"(?:[A-Za-z](?::|%3A)|/mnt/[a-z]|/cygdrive/[a-z])"
_WSL = r"//wsl(?:\$|\.localhost)/[^/]+"
_HOME = regex(
    rf"(?:{_DRIVE}/(?i:users)|(?:/[a-z])?/Users|(?P<linux>(?:{_WSL}|/var)?/home))/(?P<name>[^/]*)(?P<rest>/.+|/?)"
)
_ACCOUNT = regex(r"[^\W\d][\w.@-]*[\w]|(?=\w+?[a-z])\w+")
_NOBODY = regex(
    r".*(?:your|user|example|placeholder|name$).*|my[-_]?(?:account|home|self)|me|you|x+|foo|bar|someone"
    r"|whoami|redacted|shared|public|default"
    r"|node|vscode|codespaces?|gitpod|coder|runner|circleci|jenkins|prow|app|jovyan|nonroot|nobody|sandbox|agent"
    r"|claude|codex|gemini|opencode|bun|docker|vagrant|linuxbrew|site|www"  # the same on every machine
    r"|about|account|dashboard|feed|index|login|page|profile|search|settings"  # routes
    r"|assets|components|hooks|pages|screens|views|.*\.(?:html?|[jt]sx?|vue|php|md|cs|cshtml)"
)
# In prose these are example names or a server's standard account. In a command they still fail.
_EXAMPLE_NAMES = regex(
    r"alice|bob|(?:j(?:ohn|ane)?[._-]?doe)|john|jane|dev|developer|test|demo|admin|ubuntu|deploy|pi"
    r"|projects?"
)
_PACKAGE_PREFIX = regex(
    r"/(?:opt/homebrew|opt/local|usr/local/(?:Cellar|Caskroom|opt)|home/linuxbrew|nix/store|snap"
    r"|opt/(?:ana|mini)conda\d?)/."
)
_LOCAL = regex(
    rf"{_DRIVE}/(?!(?i:windows|temp|tmp)(?:/|\Z))(?![nrt][^a-z])\w[^/]|{_WSL}"
    r"|/(?:Volumes|mnt|media|srv|opt|root|var/www|(?:private/)?var/folders|run/user)/[\w.][^/]"
)
_UNC = regex(r"\\\\[A-Za-z0-9][\w.$-]{2,}\\[\w$][\w$ .-]")
_STOCK = regex(
    r"/(?:bin|sbin|usr|etc|dev|proc|sys|run|tmp|var|private|lib\d*|System|Library|Applications"
    r"|app|workspaces?|data|code|src|project|repo|work|github|home)(?:/|\Z)"
)
_PLACEHOLDER = regex(r"(?i:path[-_/]?to|your|absolute|some/|/my[-_]?(?:path|project|app))|\.\.\.")
_LITERAL_PATH = regex(r"(?:/[\w.@ +-]+){2,}(?:/\*{0,2})?")
_ROUTE = regex(r"/(?:api|v\d+|repos|static|assets|dist|public|js)/")
_LOCAL_FILE = regex(r"\.(?:[cm]?[jt]s|py|rb|sh|jar|exe|dll|db|sqlite3?|env|pem|toml)\Z")
_AFTER_A_HOST = regex(r"(?:\A|[\s\"'=@])[\w.-]+:\Z")
_AFTER_A_METHOD = regex(r"\b(?:GET|POST|PUT|PATCH|DELETE) +\Z")


def may_hold_a_path(text: str) -> bool:
    return "/" in text or "\\" in text


def find_machine_paths(text: str, use: Use) -> Iterator[MachinePath]:
    """Find the machine's paths in a string. In text for people or the model, only a home folder counts."""
    return _among(_on_lines_with_a_home(text) if use is Use.TEXT else _CANDIDATE.finditer(text), text, use)


def find_home_folders(text: str, use: Use) -> Iterator[Span]:
    """Find the paths in somebody's home folder, in the text of a whole file."""
    return (span for span, kind in _among(_on_lines_with_a_home(text), text, use) if kind is PathKind.HOME)


def _among(candidates: Iterator[re.Match[str]], text: str, use: Use) -> Iterator[MachinePath]:
    for candidate in candidates:
        before = text[max(candidate.start() - 80, 0) : candidate.start()]
        path = candidate[0].rstrip(".}]!")
        # Only a path at the start of a value is known to be one that the harness opens.
        kind = _kind(path, Use.VALUE if use is Use.PATH and before else use)
        if kind and not _is_elsewhere(before, use):
            yield MachinePath(Span(candidate.start(), candidate.start() + len(path)), kind)


def _on_lines_with_a_home(text: str) -> Iterator[re.Match[str]]:
    for rest in _FROM_A_HOME.finditer(text.replace("\\", "/")):
        yield from _CANDIDATE.finditer(text, text.rfind("\n", 0, rest.start()) + 1, rest.end())


def _is_elsewhere(before: str, use: Use) -> bool:
    """Whether the text before a path shows that the path is not local.

    After `GET ` comes a route, after `host:` a remote path, and in prose after `./x:` a container's path.
    """
    if before.endswith(":") and not before.endswith("{file:"):
        return use is Use.TEXT or bool(_AFTER_A_HOST.search(before))
    return bool(_AFTER_A_METHOD.search(before))


def _kind(spelling: str, use: Use) -> PathKind | None:
    scheme = _SCHEME.match(spelling)
    path = re.sub(r"(?<!\A)\\+|\\", "/", spelling[scheme.end() if scheme else 0 :])
    if use is not Use.TEXT and _PACKAGE_PREFIX.match(path):
        return PathKind.PACKAGE_PREFIX
    if home := _HOME.fullmatch(path):
        return PathKind.HOME if _is_somebodys(home, use) else None
    if use is Use.TEXT or _PLACEHOLDER.search(path):
        return None
    if _LOCAL.match(path) or _UNC.match(spelling):
        return PathKind.LOCAL
    # Under any other root it may be a route or a slash command, unless it is known to be a file.
    is_a_file = use is Use.PATH or scheme or (_LOCAL_FILE.search(path) and not _ROUTE.match(path))
    return PathKind.LOCAL if is_a_file and _LITERAL_PATH.fullmatch(path) and not _STOCK.match(path) else None


def _is_somebodys(home: re.Match[str], use: Use) -> bool:
    name = home["name"].lower()
    if not _ACCOUNT.fullmatch(name) or _NOBODY.fullmatch(name):
        return False
    # In prose, a bare `/home/x` is more likely a route.
    return use is not Use.TEXT or not (
        _EXAMPLE_NAMES.fullmatch(name) or (home["linux"] and len(home["rest"]) < 2)
    )
