"""Tell whether one permission rule matches everything that another does. In doubt, the answer is no."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple, TypeAlias

from harness_lint.syntax.globs import glob_matcher
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import KeyPath

Covers: TypeAlias = Callable[[str, str], bool]
"""Whether the first rule is sure to match whatever the second does."""

ALLOW, ASK, DENY = DECISIONS = ("allow", "ask", "deny")
"""From the most lenient."""

_RULE = regex(r"(?s)([^()]+)\((.*)\)")
_MORE_THAN_ONE_COMMAND = regex(r"[;&|<>`\n]|\$\(")
_ANCHOR = regex(r"//|~/|/|")
_HAS_MORE_THAN_STARS = regex(r"[?\[{(\\!]|(?:^|/)\.\.(?:/|$)")
_MOST_STARS = 6


def tool_and_specifier(rule: str) -> tuple[str, str]:
    """Split a rule such as `Read(src/**)`. A bare tool has the specifier "*"."""
    parts = _RULE.fullmatch(rule)
    return (parts[1], parts[2]) if parts else (rule, "*")


def by_stars(wide: str, narrow: str) -> bool:
    """`*` stands for any text."""
    return fnmatchcase(narrow, wide.replace("[", "[[]").replace("?", "[?]"))


def by_first_words(wide: str, narrow: str) -> bool:
    """A rule matches each command that starts with its words."""
    return wide == narrow or (narrow.startswith(wide + " ") and is_one_command(narrow))


def is_one_command(rule: str) -> bool:
    """A wildcard never allows a second command, so only a rule of its own does."""
    return not _MORE_THAN_ONE_COMMAND.search(rule)


def by_path(wide: str, narrow: str) -> bool:
    """`*` stands for a part of a name, and `**` for any folders."""
    wide, narrow = wide.removeprefix("./"), narrow.removeprefix("./")
    if wide == narrow or _HAS_MORE_THAN_STARS.search(f"{wide}/{narrow}") or wide.count("*") > _MOST_STARS:
        return wide == narrow
    wide_start, narrow_start = (_ANCHOR.findall(each)[0] for each in (wide, narrow))
    # More folders than the wide rule has stars, so that only its `**` can match them.
    deep = narrow.replace("**", "/".join("*" * (_MOST_STARS + 1)))
    paths = (each.removeprefix(narrow_start) for each in (narrow.replace("**/", ""), deep))
    return wide_start == narrow_start and all(map(glob_matcher(wide.removeprefix(wide_start)), paths))


def by_tool(specifiers: dict[str, Covers]) -> Covers:
    """Compare rules such as `Tool(specifier)`, given the way to compare each tool's specifiers."""

    def covers(wide: str, narrow: str) -> bool:
        (tool, outer), (other, inner) = tool_and_specifier(wide), tool_and_specifier(narrow)
        if wide == tool or tool != other:
            return wide == tool == other
        return outer == inner or (tool in specifiers and narrow != tool and specifiers[tool](outer, inner))

    return covers


class OrderedRule(NamedTuple):
    """In `tool` and `subject`, `*` stands for any text."""

    tool: str
    subject: str
    """The command, the path or the URL."""
    decision: str
    keys: KeyPath = ()

    @property
    def name(self) -> str:
        return self.tool if self.subject == "*" else f"{self.tool}({self.subject})"

    def covers(self, other: "OrderedRule") -> bool:
        return by_stars(self.tool, other.tool) and by_stars(self.subject, other.subject)

    def may_overlap(self, other: "OrderedRule") -> bool:
        return _may_overlap(self.tool, other.tool) and _may_overlap(self.subject, other.subject)


def decisions_for(wanted: OrderedRule, rules: Sequence[OrderedRule], default: str) -> set[str]:
    """Return each decision that the rules may give to something which `wanted` matches."""
    decisions = set()
    for rule in filter(wanted.may_overlap, reversed(rules)):
        decisions.add(rule.decision)
        if rule.covers(wanted):
            return decisions
    return {*decisions, default}


def _may_overlap(one: str, other: str) -> bool:
    start, other_start = _literal_start(one), _literal_start(other)
    if (start, other_start) == (one, other):
        return one == other
    return start.startswith(other_start) or other_start.startswith(start)


def _literal_start(pattern: str) -> str:
    return pattern.partition("*")[0].partition("?")[0].rstrip()
