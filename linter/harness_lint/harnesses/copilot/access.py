"""The settings with which GitHub Copilot runs code, and those that allow or forbid something."""

from harness_lint.formats.config_file import UNKNOWN_SETTINGS, ConfigFile
from harness_lint.harnesses import shared_access
from harness_lint.spec import access
from harness_lint.spec.access import ListKind, RuleList
from harness_lint.spec.rule_patterns import by_stars, by_tool
from harness_lint.syntax.document import Document
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS_AND_TRAILING_COMMAS
from harness_lint.syntax.regex import regex

DENIED_URLS = RuleList("deniedUrls", ListKind.FORBIDS)
HOOKS = access.unranked("disableAllHooks")
SETTINGS = (*shared_access.PLUGINS, DENIED_URLS, *access.forbids("disabledMcpServers"))
EDITOR_MCP = access.runs("inputs.*.command")
SERVER = (*access.switches("disabled", wider=False, default=False), *access.allows_only("tools", by_stars))
SKILL = (*access.allows("allowed-tools", by_tool({})), *shared_access.USER_ONLY)
PROMPT = (*access.allows_only("tools", by_stars), *access.unranked("agent mode"))
AGENT = (*access.allows_only("tools agents", by_stars), *shared_access.USER_ONLY)

_OF_THE_AGENT = regex(
    r"(?i)mcp|(?:github\.copilot\.)?chat\..*(?:approve|allow|deny|sandbox|mcp|hook|plugin).*"
)


def _without_the_editors_own(settings: Document) -> Document:
    kept = {key: value for key, value in settings.value.items() if _OF_THE_AGENT.fullmatch(key)}
    return Document(settings.text, kept, settings.root)


OTHER_FILES = {
    ".github/workflows/copilot-setup-steps.y": UNKNOWN_SETTINGS,
    ".vscode/settings.json": ConfigFile(
        syntax=JSON_WITH_COMMENTS_AND_TRAILING_COMMAS, access_keys=["*"], as_settings=_without_the_editors_own
    ),
}
