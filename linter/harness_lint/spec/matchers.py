"""Parse a hook's matcher.

A user's regular expression is never run, since it could take any amount of time.
"""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from typing import NamedTuple

from harness_lint.spec.dialects import HookDialect
from harness_lint.spec.tools import ANY
from harness_lint.syntax.regex import regex

EVERYTHING = (None, "", "*", ".*", "^.*$")
_ONE_GROUP = regex(r"(\^?)\((?:\?:)?([^()]*)\)(\$?)")
_NAME = regex(r"(?P<start>\^?)(?P<name>(?:[\w:-]|\.[*+]){1,1000})(?P<end>\$?)", re.ASCII)
_TOKEN = regex(r"\\.|\[[^\]]{0,200}\]|.", re.DOTALL)


class Alternative(NamedTuple):
    """One alternative of a matcher."""

    name: str
    glob: str | None
    """A glob that matches what the alternative matches. None if the alternative is too complex for a glob."""

    def found_in(self, words: Collection[str]) -> list[str]:
        """Return the words that the alternative matches. If it equals one word, that word alone is meant."""
        if self.name in words:
            return [self.name]
        return [word for word in words if self.glob and fnmatchcase(word, self.glob)]


def is_a_list_of_names(matcher: str, dialect: HookDialect) -> bool:
    return bool(re.fullmatch(dialect.exact_names, matcher, re.ASCII))


def alternatives_of(matcher: str, dialect: HookDialect) -> list[Alternative]:
    if is_a_list_of_names(matcher, dialect):
        return [Alternative(name, name) for name in map(str.strip, re.split("[,|]", matcher)) if name]
    group = _ONE_GROUP.fullmatch(matcher)
    start, body, end = group.groups() if group else ("", matcher, "")
    return [_alternative(start + part + end) for part in _split_at_bars(body)]


def _alternative(expression: str) -> Alternative:
    if not (plain := _NAME.fullmatch(expression)):
        return Alternative(expression, None)
    name = re.sub(r"\.[*+]", ANY, plain["name"])
    return Alternative(name, ANY * (not plain["start"]) + name + ANY * (not plain["end"]))


def _split_at_bars(expression: str) -> list[str]:
    parts, depth = [""], 0
    for token in _TOKEN.findall(expression):
        depth += (token == "(") - (token == ")")
        if token == "|" and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return parts
