"""Take a hook's matcher apart. A user's expression is never run: it could take any time."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from typing import NamedTuple

from harness_lint.spec.dialects import HookSpelling
from harness_lint.spec.tools import ANY
from harness_lint.syntax.regex import regex

EVERYTHING = (None, "", "*", ".*", "^.*$")
_ONE_GROUP = regex(r"(\^?)\((?:\?:)?([^()]*)\)(\$?)")
_NAME = regex(r"(?P<start>\^?)(?P<name>(?:[\w:-]|\.[*+]){1,1000})(?P<end>\$?)", re.ASCII)
_TOKEN = regex(r"\\.|\[[^\]]{0,200}\]|.", re.DOTALL)


class Choice(NamedTuple):
    """One alternative of a matcher."""

    name: str
    glob: str | None
    """It finds what the alternative finds. None for an expression that is more than a name."""

    def found_in(self, words: Collection[str]) -> list[str]:
        """A whole word means that word, though a search would find it inside others too."""
        if self.name in words:
            return [self.name]
        return [word for word in words if self.glob and fnmatchcase(word, self.glob)]


def is_a_list_of_names(matcher: str, spelling: HookSpelling) -> bool:
    return bool(re.fullmatch(spelling.exact_names, matcher, re.ASCII))


def choices_of(matcher: str, spelling: HookSpelling) -> list[Choice]:
    if is_a_list_of_names(matcher, spelling):
        return [Choice(name, name) for name in map(str.strip, re.split("[,|]", matcher)) if name]
    group = _ONE_GROUP.fullmatch(matcher)
    start, body, end = group.groups() if group else ("", matcher, "")
    return [_choice(start + part + end) for part in _alternatives(body)]


def _choice(expression: str) -> Choice:
    if not (plain := _NAME.fullmatch(expression)):
        return Choice(expression, None)
    name = re.sub(r"\.[*+]", ANY, plain["name"])
    return Choice(name, ANY * (not plain["start"]) + name + ANY * (not plain["end"]))


def _alternatives(expression: str) -> list[str]:
    parts, depth = [""], 0
    for token in _TOKEN.findall(expression):
        depth += (token == "(") - (token == ")")
        if token == "|" and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return parts
