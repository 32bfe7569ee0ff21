"""The settings with which OpenCode runs code, and those that allow or forbid something."""

from collections.abc import Iterator

from harness_lint.formats.config_file import UNKNOWN_SETTINGS
from harness_lint.harnesses import shared_access
from harness_lint.spec import access
from harness_lint.spec.access import RuleOrder, Scale
from harness_lint.spec.rule_patterns import ALLOW, DECISIONS, DENY, OrderedRule
from harness_lint.spec.tools import ANY
from harness_lint.syntax.values import KeyPath, Value, items, lookup


def _written_rules(value: Value) -> Iterator[tuple[Value, Value, Value, KeyPath]]:
    if isinstance(value, list):  # version 2
        for index, rule in enumerate(value):
            yield lookup(rule, ["action"]), lookup(rule, ["resource"]), lookup(rule, ["effect"]), (index,)
    elif isinstance(value, dict):
        for tool, effect in value.items():
            if isinstance(effect, dict):
                yield from ((tool, pattern, each, (tool, pattern)) for pattern, each in items(effect))
            else:
                yield tool, ANY, (ALLOW if effect else DENY) if isinstance(effect, bool) else effect, (tool,)
    elif value is not None:
        yield ANY, ANY, value, ()


def _rules_in(value: Value) -> list[OrderedRule] | None:
    rules = [OrderedRule(*each) for each in _written_rules(value)]
    is_known = all(
        isinstance(each.tool, str) and isinstance(each.subject, str) and each.decision in DECISIONS
        for each in rules
    )
    return rules if is_known else None


RULE_KEYS = ("permission", "permissions", "tools")
PERMISSION, *_OTHER_RULES = (RuleOrder(key, _rules_in) for key in RULE_KEYS)
CONFIG = (
    PERMISSION,
    *_OTHER_RULES,
    Scale("share", ["disabled", (None, "manual"), "auto"]),
    *access.runs("plugin.* plugins.* shell experimental.hook provider.*.npm skills.urls"),
    shared_access.variables("formatter.*.environment.*"),
    shared_access.variables("lsp.*.env.*"),
    *access.unranked(
        """mode default_agent server autoshare enterprise enabled_providers disabled_providers
        provider.*.options.baseURL providers.*.settings.baseURL formatter.*.disabled lsp.*.disabled"""
    ),
)
_SWITCHED_OFF = access.switches("disable disabled", wider=False, default=False)
SERVER = (*access.switches("enabled", wider=True, default=True), *_SWITCHED_OFF)
AGENT = (*(RuleOrder(key, _rules_in, overrides=True) for key in RULE_KEYS), *_SWITCHED_OFF)
COMMAND = access.unranked("agent")
OTHER_FILES = dict.fromkeys(
    (".opencode/tool/", ".opencode/tools/", ".opencode/package.json"), UNKNOWN_SETTINGS
)
