"""The permission rules that Claude Code skips, never consults, or finds no match for."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from harness_lint.harnesses.command_patterns import ONLY_THE_BARE_COMMAND, is_incomplete
from harness_lint.spec.quirks import IneffectiveRule
from harness_lint.syntax.changes import ValueChange
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import Table, select

_RULE = regex(r"(?P<tool>[^()]+)(?:\((?P<specifier>.*)\))?", re.DOTALL)
_ONE_SERVER = regex(r"mcp__[^*]+__")
_DOMAIN = regex(r"(?:https?://)?([\w*-]+(?:\.[\w-]+)+)(?:/\**)?")
_CONSULTED_INSTEAD = {"Write": "Edit", "MultiEdit": "Edit", "NotebookEdit": "Edit", "Glob": "Read"}
_RETIRED_TOOLS = ("MultiEdit(", "MultiEdit:", "LS:")
_MEANT_AS_ABSOLUTE = regex(r"/(?:Users/|(?:home/[^/]+|root)/\.|etc/(?:\*|passwd|shadow|ssh|sudoers|hosts))")
# `rm -rf /*:*` may mean the star that the shell expands.
_STAR_BEFORE_THE_SUFFIX = regex(r"(?s)(?:\*|[^*]*(?:\w\*|\* *[\w-])).*:\*")
# A package script may have a colon in its name.
_COLON_FOR_A_SPACE = regex(r"(?!.* run )(?:[a-z]+:(?!\*$|/)|[a-z][a-z -]*[a-z]:(?=\*[ *-]))")
_SKIPS = "{harness} skips this rule: "


class _Fault(NamedTuple):
    effect: str
    advice: str
    right: str | None = None


def ineffective_rules(config: Table) -> Iterator[IneffectiveRule]:
    lists = {name: select(config, f"permissions.{name}.*") for name in ("allow", "ask", "deny")}
    texts = {name: {rule for _, rule in rules if isinstance(rule, str)} for name, rules in lists.items()}
    for name, rules in lists.items():
        for keys, rule in rules:
            if (
                fault := _fault(rule, name)
                or _overruled(rule, name, texts["deny"])
                or _stops_nothing(rule, name)
            ):
                is_covered = fault.right is not None and _is_covered(fault.right, texts[name])
                change = ValueChange(keys, fault.right) if fault.right and not is_covered else None
                advice = "delete it: another rule has the same effect" if is_covered else fault.advice
                is_harmless = is_covered or str(rule).startswith(_RETIRED_TOOLS)
                yield IneffectiveRule(keys, fault.effect, advice, change, is_harmless)


def _is_covered(rule: str, rules: Collection[str]) -> bool:
    tool = rule.partition("(")[0]
    wider = [] if tool.startswith("mcp__") else [f"{tool}({glob})" for glob in ("*", "**", "./**")]
    return any(
        other in rules
        for other in (rule, rule.replace(" *)", ":*)"), rule.replace(" *)", "*)"), tool, *wider)
    )


def _overruled(rule: str, list_name: str, denied: Collection[str]) -> _Fault | None:
    if list_name != "deny" and rule in denied:
        return _Fault('{harness} never consults this rule: it is under "deny" too', "delete one of the two")
    return None


def _stops_nothing(rule: str, list_name: str) -> _Fault | None:
    """Find a deny or ask rule that is well formed, but matches nothing that the agent would do."""
    parts = _RULE.fullmatch(rule) if list_name != "allow" else None
    tool, specifier = (parts["tool"], parts["specifier"] or "") if parts else ("", "")
    if tool in ("Read", "Edit") and _MEANT_AS_ABSOLUTE.match(specifier):
        effect = '{harness} starts a path with one "/" from the project, so this rule protects nothing'
        return _Fault(effect, 'start it with "//"', f"{tool}(/{specifier})")
    if tool != "Bash":
        return None
    if is_incomplete(specifier):
        return _Fault(ONLY_THE_BARE_COMMAND, 'end it in " *"', f"Bash({specifier} *)")
    if _STAR_BEFORE_THE_SUFFIX.fullmatch(specifier):
        effect = (
            '{harness} takes no other "*" for a wildcard in a rule that ends in ":*", so this matches nothing'
        )
        return _Fault(effect, 'delete the ":"', f"Bash({specifier.removesuffix(':*').rstrip('*')}*)")
    if colon := _COLON_FOR_A_SPACE.match(specifier):
        effect = '{harness} takes ":*" for a wildcard only at the end, so this rule matches nothing'
        right = f"Bash({specifier[: colon.end() - 1]} {specifier[colon.end() :]})"
        return _Fault(effect, "write a space for the colon", right)
    return None


def _fault(rule: object, list_name: str) -> _Fault | None:
    if not isinstance(rule, str):
        return _Fault(_SKIPS + "it is not a string", 'write it as "Tool" or "Tool(specifier)"')
    if not rule.strip() or rule.lstrip().startswith(("#", "//")):  # a heading in the list
        return None
    if not (parts := _RULE.fullmatch(rule)):
        right = rule.strip() + ")" * (rule.count("(") == rule.count(")") + 1)
        effect = _SKIPS + "it does not end at its closing parenthesis"
        return _Fault(effect, 'write it as "Tool(specifier)"', right if _RULE.fullmatch(right) else None)
    tool, specifier = parts["tool"], parts["specifier"]
    if list_name == "allow" and "*" in tool and not _ONE_SERVER.match(tool):
        name = tool.removesuffix(":*")
        advice = (
            'delete the ":*"' if name.isalpha() else 'name one tool, or an MCP server as in "mcp__tracker__*"'
        )
        return _Fault(
            _SKIPS + "an allow rule takes no wildcard there", advice, name if name.isalpha() else None
        )
    if tool.startswith("mcp__"):
        is_skipped = list_name == "allow" and specifier is not None
        effect = _SKIPS + "an allow rule for an MCP server takes no parentheses"
        return _Fault(effect, "delete them", tool if specifier in ("*", "") else None) if is_skipped else None
    if tool[0].islower() and "_" not in tool:
        advice = 'start it with the name of a tool, as in "Bash(npm test)"'
        meant = rule[0].upper() + rule[1:] if tool in ("bash", "read", "edit") else None
        return _Fault(_SKIPS + "the name of a tool starts with a capital", advice, meant)
    return None if specifier is None else _in_specifier(tool, specifier)


def _in_specifier(tool: str, specifier: str) -> _Fault | None:
    if specifier == "*":
        return None
    if specifier in ("", ":*"):
        return _Fault(_SKIPS + "it names nothing", "fill in the parentheses, or delete them")
    if other := _CONSULTED_INSTEAD.get(tool):
        effect = f"{{harness}} never consults this rule: it compares paths only with {other}(...) rules"
        return _Fault(effect, f"write it as {other}(...)", f"{other}({specifier})")
    if tool in ("Read", "Edit") and specifier.endswith(":*"):
        return _Fault(_SKIPS + '":*" is only for commands', 'write a glob, as in "Read(src/**)"')
    if tool == "Bash" and specifier.startswith("command:") and specifier != "command:*":
        right = f"Bash({specifier.removeprefix('command:').lstrip()})"
        return _Fault('{harness} ignores a rule that starts with "command:"', "delete that word", right)
    if tool == "WebFetch" and not specifier.startswith("domain:"):
        domain = _DOMAIN.fullmatch(specifier)
        advice = 'write it as "WebFetch(domain:example.com)"'
        return _Fault(_SKIPS + "WebFetch takes a domain", advice, domain and f"WebFetch(domain:{domain[1]})")
    if tool == "WebSearch" and "*" in specifier:
        return _Fault(_SKIPS + "WebSearch takes no wildcard", 'write "WebSearch" alone')
    return None
