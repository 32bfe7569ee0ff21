"""The settings with which Claude Code runs code, and those that allow or forbid something."""

from harness_lint.harnesses import shared_access
from harness_lint.spec import access
from harness_lint.spec.access import ListKind, RuleList, Scale
from harness_lint.spec.rule_patterns import by_path, by_stars, by_tool, is_one_command


def _covers_command(wide: str, narrow: str) -> bool:
    """A final `:*` or ` *` also matches the bare command. Before `:*`, a star is no wildcard."""
    if wide.endswith(":*") and "*" in wide[:-2]:
        return False
    wide, narrow = (each[:-2] + " *" if each.endswith(":*") else each for each in (wide, narrow))
    return wide == narrow or (is_one_command(narrow) and (by_stars(wide, narrow) or wide == narrow + " *"))


_covers_tool = by_tool(
    {"Bash": _covers_command, "PowerShell": _covers_command, "Read": by_path, "Edit": by_path}
    | dict.fromkeys(("WebFetch", "Skill"), by_stars)
)


def _covers(wide: str, narrow: str) -> bool:
    if wide.startswith("mcp__") and "(" not in wide:
        wide, narrow = (each + "__*" * (each.count("__") == 1) for each in (wide, narrow))
        return by_stars(wide, narrow)
    return _covers_tool("Bash" if wide == "Bash(*)" else wide, narrow)


_MODES = ["plan", "dontAsk", (None, "default", "manual"), "acceptEdits", "auto", "bypassPermissions"]
_EXCEPTION = r"(?:Read|Edit)\(!"

DENY = RuleList("permissions.deny", ListKind.FORBIDS, _covers, exception=_EXCEPTION)
SETTINGS = (
    *access.allows("permissions.allow", _covers),
    RuleList("permissions.ask", ListKind.FORBIDS, _covers, stricter="deny", exception=_EXCEPTION),
    DENY,
    Scale("permissions.defaultMode", _MODES),
    Scale("permissions.disableBypassPermissionsMode", ["disable", None]),
    Scale("permissions.disableAutoMode", ["disable", None]),
    *access.allows("permissions.additionalDirectories enabledMcpjsonServers"),
    *access.forbids("disabledMcpjsonServers"),
    *access.switches(
        "sandbox.enabled sandbox.failIfUnavailable disableSkillShellExecution", wider=False, default=False
    ),
    *access.switches(
        "sandbox.autoAllowBashIfSandboxed sandbox.allowUnsandboxedCommands", wider=True, default=True
    ),
    *access.switches(
        """enableAllProjectMcpServers skipDangerousModePermissionPrompt skipAutoPermissionPrompt
        skipWebFetchPreflight remoteControlAtStartup sandbox.enableWeakerNestedSandbox
        sandbox.enableWeakerNetworkIsolation sandbox.network.allowLocalBinding
        sandbox.network.allowAllUnixSockets""",
        wider=True,
        default=False,
    ),
    *access.allows(
        """sandbox.excludedCommands sandbox.network.allowUnixSockets sandbox.filesystem.allowRead
        sandbox.filesystem.allowWrite"""
    ),
    *access.allows("sandbox.network.allowedDomains", by_stars),
    *access.forbids("sandbox.network.deniedDomains sandbox.filesystem.denyRead sandbox.filesystem.denyWrite"),
    *access.allows_only("allowedHttpHookUrls httpHookAllowedEnvVars"),
    *access.unranked(
        """agent autoMode disableAutoMode autoMemoryDirectory allowedMcpServers deniedMcpServers
        strictKnownMarketplaces blockedMarketplaces crossSessionInbound forceLoginGatewayUrl"""
    ),
    *shared_access.PLUGINS,
    shared_access.variables("env.*"),
    *access.runs(
        """customHeadersHelper proxyAuthHelper policyHelper processWrapper sshHostCommands pluginConfigs.*
        additionalMarketplaces.* pluginRedirects appendPlugins prependPlugins"""
    ),
)
INVOCATION = (
    *access.allows("allowed-tools", _covers),
    *access.forbids("disallowed-tools", _covers),
    *shared_access.USER_ONLY,
    *access.unranked("agent"),
)
AGENT = (
    *access.allows_only("tools", _covers),
    *access.forbids("disallowedTools", _covers),
    Scale("permissionMode", _MODES),
    Scale("isolation", ["worktree", None]),
    Scale("memory", [None, ("local", "project"), "user"]),  # it gives the agent the tools to write there
)
