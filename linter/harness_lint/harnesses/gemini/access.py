"""The settings with which Gemini CLI runs code, and those that allow or forbid something."""

from harness_lint.formats.config_file import UNKNOWN_SETTINGS
from harness_lint.spec import access
from harness_lint.spec.access import ListKind, RuleList, Scale
from harness_lint.spec.rule_patterns import by_first_words, by_stars, by_tool

_covers = by_tool({"run_shell_command": by_first_words})

EXCLUDED_TOOLS = RuleList("tools.exclude", ListKind.FORBIDS, _covers)
SETTINGS = (
    *access.allows("tools.allowed", _covers),
    *access.allows_only("tools.core", _covers),
    RuleList("tools.confirmationRequired", ListKind.FORBIDS, _covers, stricter="exclude"),
    EXCLUDED_TOOLS,
    Scale("general.defaultApprovalMode", ["plan", (None, "default"), "auto_edit", "yolo"]),
    Scale("tools.sandbox", [(True, "docker", "podman"), (None, False)]),
    *access.allows("tools.sandboxAllowedPaths context.includeDirectories"),
    *access.switches("tools.sandboxNetworkAccess", wider=True, default=False),
    *access.switches(
        "security.disableYoloMode security.disableAlwaysAllow security.blockGitExtensions",
        wider=False,
        default=False,
    ),
    *access.allows_only("mcp.allowed"),
    *access.forbids("mcp.excluded extensions.disabled"),
    *access.runs("mcp.serverCommand tools.shell.pager"),
    *access.unranked(
        "tools.useRipgrep tools.truncateToolOutputThreshold tools.shell.showColor hooksConfig.notifications",
        is_harmless=True,
    ),
    *access.unranked(
        """policyPaths adminPolicyPaths admin agents telemetry advanced.excludedEnvVars
        context.fileFiltering experimental.extensionRegistryURI"""
    ),
)
SERVER = (
    *access.allows_only("includeTools"),
    *access.forbids("excludeTools"),
    *access.switches("trust", wider=True, default=False),
)
AGENT = access.allows_only("tools", by_stars)
MANIFEST = access.forbids("excludeTools", _covers)
OTHER_FILES = dict.fromkeys((".gemini/.env", ".gemini/sandbox", ".geminiignore"), UNKNOWN_SETTINGS)
