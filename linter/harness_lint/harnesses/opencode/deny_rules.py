"""What OpenCode's deny rules mean, and how one is written."""

import re
from collections.abc import Sequence

from harness_lint.harnesses.opencode import access
from harness_lint.harnesses.opencode.tools import TOOLS
from harness_lint.spec.denials import (
    ANY_FOLDER,
    Denial,
    DenyList,
    names_of,
    whole_tool,
    with_contents,
)
from harness_lint.spec.rule_patterns import (
    DENY,
    OrderedRule,
    decisions_for,
    is_one_command,
    tool_and_specifier,
)
from harness_lint.spec.tools import ANY, CHANGING, BuiltIn
from harness_lint.syntax.values import Table, lookup

_ON_FILES = (BuiltIn.READ, *CHANGING)
_OF_VERSION_1, _OF_VERSION_2, _ = access.RULE_KEYS


def _read(rule: str) -> list[Denial]:
    name, subject = tool_and_specifier(rule)
    tools = TOOLS.known.get(name, ())
    if subject == ANY:
        return whole_tool(name, TOOLS)
    if BuiltIn.SHELL in tools:
        return [Denial(BuiltIn.SHELL, subject)]
    return [Denial(each, _as_a_glob(subject)) for each in tools if each in _ON_FILES]


def _as_a_glob(pattern: str) -> str:
    """Here a star matches slashes too."""
    names = re.sub(r"\*+", ANY, pattern).split("/")
    return "/".join("**" if each == ANY else ANY_FOLDER * each.startswith(ANY) + each for each in names)


def _write(denial: Denial) -> list[str]:
    tool, subject = denial
    if subject == ANY:
        return names_of(denial, TOOLS)
    if tool is BuiltIn.SHELL:
        subjects = (
            [subject] if is_one_command(subject) else []
        )  # it compares each command of a line by itself
    else:
        subjects = _patterns(subject) if tool in _ON_FILES else []
    return [f"{name}({each})" for name in names_of(denial, TOOLS) for each in subjects]


def _patterns(path: str) -> list[str]:
    """OpenCode compares a file's path from the project, which for a hidden one at home starts with `../`."""
    path = ANY_FOLDER + path.removeprefix("~/") if path.startswith("~/.") else path
    if path.startswith(("/", "~/")) or re.search(r"[\[{\\]", path):
        return []
    inner = path.removeprefix(ANY_FOLDER)
    starts = [inner] if inner == path or inner.startswith(ANY) else [inner, f"*/{inner}"]
    globs = (each for start in starts for each in ([start] if start.endswith(ANY) else with_contents(start)))
    return [re.sub(r"(?:\*\*/|\*)+", ANY, each) for each in globs]


def _keys_for(rule: str, config: Table) -> tuple[str, ...] | None:
    name, subject = tool_and_specifier(rule)
    keys = (_OF_VERSION_1, name)
    if _OF_VERSION_2 in config:
        return None
    return keys if subject == ANY and not isinstance(lookup(config, keys), dict) else (*keys, subject)


def _repeated_in(agent: Table, rules: Sequence[str]) -> Table:
    for rule in rules:
        name, subject = tool_and_specifier(rule)
        own = agent.get(_OF_VERSION_1, {})
        if decisions_for(OrderedRule(name, subject, DENY), access.PERMISSION.rules_in(own) or (), DENY) != {
            DENY
        }:
            effect = own.get(name, {})
            by_subject = ({ANY: effect} if isinstance(effect, str) else effect) | {subject: DENY}
            others = {key: each for key, each in own.items() if key != name}
            agent = agent | {_OF_VERSION_1: others | {name: DENY if subject == ANY else by_subject}}
    return agent


DENY_LIST = DenyList(
    "opencode.json", access.PERMISSION, _read, _write, keys_for=_keys_for, repeated_in=_repeated_in
)
