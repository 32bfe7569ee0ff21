"""Match an MCP server's address with a company's patterns, so that no other server passes for it."""

import re
import shlex
from collections.abc import Iterator, Sequence

from harness_lint.engine.rule import Server
from harness_lint.formats.commands import argv_of
from harness_lint.spec.rule_patterns import by_stars, is_one_command
from harness_lint.syntax.regex import regex
from harness_lint.syntax.shell import is_a_whole_line
from harness_lint.syntax.values import lookup

_URL = regex(
    r"(?P<scheme>[A-Za-z*]+)://(?:[^/?#@\\]*@)?(?P<host>[\w.*-]+|\[[\dA-Fa-f:]+\])(?::(?P<port>\d+|\*))?"
    r"(?P<rest>[/?#][^\s\\]*)?"
)
_PORTS = {"http": "80", "https": "443", "ws": "80", "wss": "443"}
_GOES_UP = regex(r"(?i)(?:^|/)(?:\.|%2e){2}(?:[/?#]|$)")
# In `@example/tool@npm:other`, what follows the second `@` names another package.
_ANY_PART_OF_A_WORD = r"(?:(?!\.\.|(?<=\w)@(?!sha256:).*(?:[:/]|\.t(?:ar|gz)))[^\s;&|<>`$])*"


def addresses_of(server: Server) -> Iterator[tuple[str, list[str]]]:
    """Yield each key that can start or reach the server, with its words. A URL is one word."""
    for key in dict.fromkeys((*server.section.launch_keys, *server.section.other_transport_keys)):
        value = lookup(server.entry, [key])
        if key == "command" and (words := [word for _, word in argv_of(server.entry, ())] if value else []):
            is_split = is_a_whole_line(words[0]) and is_one_command(words[0])
            yield key, [*words[0].split(), *words[1:]] if is_split else words
        elif value and isinstance(value, str):
            yield key, [value]


def matches(pattern: str, words: Sequence[str]) -> bool:
    """A lone `*` stands for any words. After a pattern that ends in `*`, more arguments may follow."""
    ends = {0}
    for part in shlex.split(pattern):
        if part == "*":
            ends = set(range(min(ends), len(words) + 1)) if ends else ends
        else:
            ends = {end + 1 for end in ends if end < len(words) and _matches_word(part, words[end])}
    return len(words) in ends or (bool(ends) and pattern.endswith("*"))


def _matches_word(pattern: str, word: str) -> bool:
    if pattern == word:
        return True
    if wanted := _URL.fullmatch(pattern):
        found = _URL.fullmatch(word)
        return bool(found and not _GOES_UP.search(word) and _matches_url(wanted, found))
    return bool(re.fullmatch(_ANY_PART_OF_A_WORD.join(map(re.escape, pattern.split("*"))), word))


def _matches_url(pattern: re.Match[str], url: re.Match[str]) -> bool:
    """Each part is matched by itself, so that a `*` in the host cannot reach into the path."""
    default_port = _PORTS.get(url["scheme"].lower(), "")
    is_open = not pattern["rest"] and pattern[0].endswith("*")
    pairs = [
        (pattern["scheme"].lower(), url["scheme"].lower()),
        (pattern["host"].lower(), url["host"].lower()),
        (pattern["port"] or ("*" if is_open else default_port), url["port"] or default_port),
        (pattern["rest"] or ("*" if is_open else "/"), url["rest"] or "/"),
    ]
    return all(by_stars(*pair) for pair in pairs)
