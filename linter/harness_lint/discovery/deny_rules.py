"""Read the deny rules in a harness's config files."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.formats.config_file import ConfigFile
from harness_lint.harnesses.harness import Harness
from harness_lint.spec.access import RuleList, RuleOrder, Setting
from harness_lint.spec.rule_patterns import ALLOW, DENY, OrderedRule, decisions_for, tool_and_specifier
from harness_lint.syntax.document import Document
from harness_lint.syntax.values import Table, lookup


class Permissions(NamedTuple):
    """A file's values, with the settings that describe them."""

    settings: Sequence[Setting]
    table: Table

    @classmethod
    def of(cls, config: HarnessFile) -> "Permissions":
        document = settings_in(config)
        return cls(config.format.settings, document.value if document else {})

    def listed(self, setting: RuleList) -> list[str]:
        return list(setting.rules_in(lookup(self.table, setting.pattern.split("."))) or ())

    @property
    def ordered(self) -> list[OrderedRule]:
        """The rules of which the last that matches decides, with their keys in the file."""
        return [rule._replace(keys=(*keys, *rule.keys)) for keys, rules in self.by_setting for rule in rules]

    @property
    def by_setting(self) -> Iterator[tuple[list[str], Sequence[OrderedRule]]]:
        """The keys of each setting with such rules, and its rules."""
        for setting in self.settings:
            if isinstance(setting, RuleOrder):
                keys = setting.pattern.split(".")
                yield keys, setting.rules_in(lookup(self.table, keys)) or ()


def settings_in(config: HarnessFile) -> Document | None:
    """Return the config with the keys that its format's `settings` describe, if they can be told."""
    assert isinstance(config.format, ConfigFile)
    document = config.parse()
    return config.format.as_settings(document) if isinstance(document, Document) else None


def can_deny(file: HarnessFile, harness: Harness) -> bool:
    """Whether the file is one in which a project keeps this harness's deny rules for everyone."""
    is_shared = file.harness is harness and not (file.search_path.personal or file.search_path.published)
    return is_shared and bool(harness.deny_list and harness.deny_list.setting in file.format.settings)


def is_denied(wanted: str, setting: RuleList | RuleOrder, configs: Sequence[Permissions]) -> bool:
    if isinstance(setting, RuleOrder):
        ordered = [rule for config in configs for _, rules in config.by_setting for rule in rules]
        return decisions_for(OrderedRule(*tool_and_specifier(wanted), DENY), ordered, ALLOW) == {DENY}
    rules = [rule for config in configs for rule in config.listed(setting)]
    exceptions = [each.replace("!", "", 1) for each in rules if re.match(setting.exception, each)]
    is_taken_back = any(setting.covers(each, wanted) or setting.covers(wanted, each) for each in exceptions)
    return not is_taken_back and any(each == wanted or setting.covers(each, wanted) for each in rules)
