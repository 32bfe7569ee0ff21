"""Find the values of the one-letter flags with which common programs take a password."""

import re
from collections.abc import Iterator

from harness_lint.secrets.names import QUOTES
from harness_lint.secrets.secret import Secret
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

NEXT_WORD = rf"\\{{0,3}}[{QUOTES}]?(?:\s{{0,200}},\s{{0,200}}|\r?\n\s{{0,200}}- +| +(?:\\\r?\n\s{{0,200}})?)"
"""What leads from a flag to its value: a space in a shell line, or the step to a list's next item."""

_AFTER_A_USER = rf"(?<![^\s{QUOTES}])-(?:[uU]|-user(?:name)?)"
_PROGRAMS = {
    "p": rf"sshpass(?!.*\s-p)|login|mongo(?:sh|dump|restore|export|import)?|cypher-shell|{_AFTER_A_USER}",
    "P": rf"sqlcmd|bcp|[io]sql|mosquitto_[ps]ub|ipmitool|(?:un)?zip|{_AFTER_A_USER}",
    "a": r"(?:redis|valkey)-cli",
    "w": r"ldap(?:search|add|modify|delete|whoami)",
}
_JOINS_THE_PASSWORD = regex(r"\b(?:mysql\w*|mariadb[\w-]*|7za?|(?:un)?rar|sshpass(?!.*\s-p))\b")
_TAKES_A_LOGIN = regex(r"\b(?:curl\b|(?:https?|smbclient|lftp)\s)")
_WORD = (
    rf"(?:\\{{0,3}}(?P<quote>[{QUOTES}]))?"
    rf"(?P<value>(?(quote)[^\s{QUOTES}\\]|(?:[^\s{QUOTES}\\;|&()<>]|&(?=\w))){{1,400}})"
)
_FLAG = regex(rf"-(?P<letter>[pPaw])(?<=[\s{QUOTES}]..)(?P<step>{NEXT_WORD})?(?![{QUOTES}]?-){_WORD}")
_USER_FLAG = regex(
    rf"-(?:[uUa]|-user|-auth){NEXT_WORD}\\{{0,3}}[{QUOTES}]?[\w.@-]{{1,80}}[:%](?!//)([^\s{QUOTES}\\]{{1,400}})"
)
_END_OF_A_COMMAND = regex(r"[;|&`]\s|`|(?<![\\,\[\r\"])\r?\n(?![ \t]*(?:- |\r?\n))|[{}]\s")
_LONGEST_COMMAND = 300


def find_password_flags(text: str) -> Iterator[Secret]:
    for flag in _FLAG.finditer(text):
        letter, command = flag["letter"], _command_before(flag)
        # After a `-p` by itself, MySQL asks for the password, and the next word is a database.
        if letter == "p" and (joins := _JOINS_THE_PASSWORD.search(command)):
            is_a_password = not flag["step"] or joins[0] == "sshpass"
        else:
            is_a_password = bool(flag["step"] and re.search(rf"(?<!\w)(?:{_PROGRAMS[letter]})\b", command))
        if is_a_password:
            yield Secret(Span(*flag.span("value")), "password")
    for login in _USER_FLAG.finditer(text):
        if _TAKES_A_LOGIN.search(text, max(login.start() - _LONGEST_COMMAND, 0), login.start()):
            yield Secret(Span(*login.span(1)), "password")


def values_of_short_flags(text: str) -> Iterator[Span]:
    """Yield what follows such a flag, whatever the program."""
    return (Span(*flag.span("value")) for flag in _FLAG.finditer(text))


def _command_before(flag: re.Match[str]) -> str:
    """Return the command up to the flag, from a shell line or from a list of arguments."""
    return _END_OF_A_COMMAND.split(flag.string[max(flag.start() - _LONGEST_COMMAND, 0) : flag.start()])[-1]
