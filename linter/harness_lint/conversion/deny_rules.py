"""Carry deny rules, where the target can say the same or something stricter."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from harness_lint.adapters.errors import NotConvertibleError
from harness_lint.adapters.neutral_server import read_server
from harness_lint.conversion.config_draft import ConfigDraft
from harness_lint.conversion.outcome import BrokenSourceError, Fate, Outcome, Step
from harness_lint.conversion.plan import Plan
from harness_lint.discovery.deny_rules import Permissions, can_deny, is_denied, settings_in
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.secrets.masking import mask, mask_found
from harness_lint.spec.access import RuleList, RuleOrder
from harness_lint.spec.denials import ANY_ARGUMENTS, Denial, DenyList, SwitchedOff
from harness_lint.spec.rule_patterns import (
    ALLOW,
    ASK,
    DENY,
    OrderedRule,
    by_stars,
    decisions_for,
    tool_and_specifier,
)
from harness_lint.spec.tools import ANY, BuiltIn, ServerTool
from harness_lint.spec.traits import Trait
from harness_lint.syntax.values import lookup, placed

_MOST_RULES = 2000
"""Each rule is compared with the others."""


class SourceRule(NamedTuple):
    text: str
    file: HarnessFile
    line: int
    denials: Sequence[Denial] = ()
    why_not: str = ""
    """Why no target gets the rule."""


def rules_of(files: Iterable[HarnessFile]) -> list[SourceRule]:
    """Return the rules that deny or ask. Those for a whole tool come first, since they cover others."""
    rules = [rule for file in files if can_deny(file, file.harness) for rule in _rules_in(file)]
    return sorted(rules, key=lambda rule: any(each.subject != ANY for each in rule.denials))


def _rules_in(file: HarnessFile) -> Iterator[SourceRule]:
    deny_list, document = file.harness.deny_list, settings_in(file)
    assert deny_list
    if not document:
        yield SourceRule("", file, 1, why_not="its rules cannot be read")
        return
    permissions = Permissions(file.format.settings, document.value)
    ordered = permissions.ordered or list(_listed(permissions, deny_list.setting))
    if len(ordered) > _MOST_RULES:
        yield SourceRule(
            "", file, 1, why_not=f"it has over {_MOST_RULES:,} rules, which is too many to compare"
        )
        return
    for index, rule in enumerate(ordered):
        line = file.source.line_at(document.key_span(rule.keys).start)
        later = ordered[index + 1 :] if isinstance(deny_list.setting, RuleOrder) else []
        if rule.decision == ALLOW or DENY not in (decisions := decisions_for(rule, later, DENY)):
            continue
        if rule.decision == ASK:
            yield SourceRule(rule.name, file, line, why_not="a rule that only asks first is not carried")
        elif rule.subject == ANY and decisions != {DENY}:
            yield SourceRule(
                rule.name, file, line, why_not="without its exceptions it would stop the whole tool"
            )
        elif mask(rule.name) != rule.name or not rule.name.isprintable():
            yield SourceRule(
                rule.name, file, line, why_not="it may hold a secret, or has a control character"
            )
        else:
            yield SourceRule(rule.name, file, line, deny_list.read(rule.name))


def _listed(permissions: Permissions, denies: RuleList | RuleOrder) -> Iterator[OrderedRule]:
    """A list's exceptions are left behind, which is stricter. People also put headings among the rules."""
    for setting in permissions.settings:
        if isinstance(setting, RuleList) and (setting is denies or setting.stricter):
            keys = setting.pattern.split(".")
            for rule, inner in (setting.rules_in(lookup(permissions.table, keys)) or {}).items():
                if not re.match(rf"{setting.exception}|\s*(?:#|//|\Z)", rule):
                    yield OrderedRule(rule, ANY, DENY if setting is denies else ASK, (*keys, *inner))


class DenyRuleConversion:
    """Comes after the MCP servers and the agents, whose copies can withhold a tool or lift a rule."""

    def __init__(self, plan: Plan) -> None:
        self._target, self._plan = plan.target, plan

    def step_for(self, rule: SourceRule) -> Step:
        start, gaps, error = len(self._plan.additions), [rule.why_not] * bool(rule.why_not), None
        if not (rule.denials or gaps):
            gaps.append(self._cannot)
        for denial in rule.denials:
            try:
                gaps += self._carry(denial, rule.file.project)
            except NotConvertibleError as refusal:
                gaps.append(str(refusal))
        if not rule.text:
            error = BrokenSourceError(rule.why_not)
        additions = self._plan.additions[start:]
        fate: Fate = "carried" if additions else "lost" if gaps else "already loaded"
        outcome = Outcome("deny rule", mask(rule.text), mask_found(rule.file.path), rule.line, fate)
        return Step(outcome, additions, error, [*dict.fromkeys(map(mask_found, gaps))])

    @property
    def _cannot(self) -> str:
        return f"{self._target.title} has no such rule"

    def _carry(self, denial: Denial, project: str) -> list[str]:
        """Return the gaps that remain, or raise NotConvertibleError if nothing could be carried."""
        deny_list, title = self._target.deny_list, self._target.title
        if not deny_list or not (rules := deny_list.write(denial)):
            switch = deny_list and isinstance(denial.tool, BuiltIn) and deny_list.switches.get(denial.tool)
            if switch and denial.subject == ANY:
                self._switch_off(switch, project)
            elif not self._is_withheld_by_its_server(denial, project):
                raise NotConvertibleError(self._cannot)
            return []
        for rule in rules:
            if deny_list.as_line:
                self._add_line(rule, deny_list.as_line(rule), deny_list, project)
            else:
                self._add_entry(rule, deny_list, project)
        gaps = [
            f"the agent {name} has rules of its own that lift it" for name in self._lifted_by(rules, project)
        ]
        if denial.tool is BuiltIn.SHELL and not _covers(deny_list.read(rules[0]), denial.subject):
            gaps.append(f"{title} compares whole words, so it denies only `{rules[0]}`")
        return gaps

    @cached_property
    def _own_rules(self) -> dict[str, list[Permissions]]:
        """What the target's own files of rules say, by their project."""
        by_project: dict[str, list[Permissions]] = {}
        for file in self._plan.own_files:
            if can_deny(file, self._target):
                by_project.setdefault(file.project, []).append(Permissions.of(file))
        return by_project

    def _add_line(self, rule: str, line: str, deny_list: DenyList, project: str) -> None:
        path, own = project + deny_list.file_for_copies, self._own_rules.get(project, ())
        text = planned.text if (planned := self._plan.planned(path)) else ""
        if line not in text and not is_denied(rule, deny_list.setting, own):
            self._plan.add_files({path: (text + line).encode()}, replaces=True)

    def _add_entry(self, rule: str, deny_list: DenyList, project: str) -> None:
        config = self._config_at(deny_list.path, project)
        if is_denied(rule, deny_list.setting, [Permissions(config.format.settings, config.value)]):
            return
        if not deny_list.keys_for:
            config.append(tuple(deny_list.setting.pattern.split(".")), rule)
            return
        if not (keys := deny_list.keys_for(rule, config.value)):
            raise NotConvertibleError(f"{config.path} writes its rules in a form that a sync cannot add to")
        config.require_tables_above(keys)
        after = Permissions(config.format.settings, placed(config.value, keys, DENY))
        if lookup(config.value, keys) is not None or not is_denied(rule, deny_list.setting, [after]):
            raise NotConvertibleError(f"a rule in {config.path} decides otherwise, and is left alone")
        config.set(keys, DENY)

    def _switch_off(self, switch: SwitchedOff, project: str) -> None:
        config = self._config_at(switch.path, project)
        if (value := lookup(config.value, switch.keys)) is None:
            config.set(switch.keys, switch.value)
        elif value != switch.value:
            raise NotConvertibleError(
                f"`{'.'.join(switch.keys)}` in {config.path} allows it, and is left alone"
            )

    def _config_at(self, path: str, project: str) -> ConfigDraft:
        search_path = self._target.search_path_of(path)
        assert search_path
        return self._plan.config_at(self._plan.readable_in(search_path, project), project)

    def _is_withheld_by_its_server(self, denial: Denial, project: str) -> bool:
        tool = denial.tool
        for server in self._plan.existing("server", project):
            if isinstance(tool, ServerTool) and server.name == tool.server:
                with suppress(NotConvertibleError):
                    traits = read_server(server).trait_values.traits
                    return bool(traits.get(Trait.OFF)) or tool.tool in traits.get(Trait.EXCEPT_TOOLS, ())
        return False

    def _lifted_by(self, rules: Sequence[str], project: str) -> Iterator[str]:
        wanted = [OrderedRule(*tool_and_specifier(rule), DENY) for rule in rules]
        for agent in self._plan.existing("agent", project):
            if any(isinstance(each, RuleOrder) and each.overrides for each in agent.entry.settings):
                own = Permissions(
                    agent.entry.settings, agent.value if agent.keys else agent.file.table
                ).ordered
                if any(decisions_for(each, own, DENY) != {DENY} for each in wanted):
                    yield f"`{agent.name}`"


def _covers(denials: Sequence[Denial], command: str) -> bool:
    """Quotes may differ, since a rule that is a list of words has none."""
    command, *subjects = (
        re.sub("['\"]", "", each) for each in (command, *(each.subject for each in denials))
    )
    return any(by_stars(each, command) or by_stars(each, command + ANY_ARGUMENTS) for each in subjects)
