"""The keys that Claude Code reads, and what it does about a wrong one."""

from harness_lint.harnesses.claude_code.permission_rules import ineffective_rules
from harness_lint.harnesses.shared import (
    LAX_SWITCH,
    MATCHER_IN_A_HANDLER,
    OTHER_KEYS_OF_A_SERVER,
    OTHER_NAMES_FOR_SERVERS,
    STANDARD_SKILL_KEYS,
    is_url_outside,
)
from harness_lint.spec.quirks import DescriptionLimit, Quirks, UnsafeSetting
from harness_lint.spec.schema import (
    ANYTHING,
    BOOLEAN,
    COUNT,
    IGNORES_IT,
    LIST,
    NUMBER,
    POSITIVE,
    SCALAR,
    TABLE,
    TABLE_OF_TEXT,
    TEXT,
    TEXT_OR_TEXTS,
    TEXTS,
    IgnoredKey,
    Schema,
    ValueType,
    each,
    either,
    ignoring,
    matching,
    one_of,
    table_of,
    table_with,
    tolerating,
)

_IGNORES_THE_FILE = "ignores the whole file"

HOOK_GROUP = Schema(each(ANYTHING, "matcher hooks"), renames={"matchers": "matcher"}, refuses_null=True)


def _handler(required: str, **own: ValueType) -> Schema:
    common = {**each(TEXT, f"type if statusMessage {required}"), "timeout": POSITIVE}
    return Schema(
        common | own,
        "skips this hook",
        required=("type", *required.split()),
        ignored=MATCHER_IN_A_HANDLER,
    )


HOOK_HANDLERS = {
    "command": _handler(
        "command", args=TEXTS, shell=one_of("bash", "powershell"), **each(BOOLEAN, "async asyncRewake")
    ),
    "http": _handler("url", headers=TABLE_OF_TEXT, allowedEnvVars=TEXTS),
    "mcp_tool": _handler("server tool", input=TABLE),
    "prompt": _handler("prompt", model=TEXT, continueOnBlock=ANYTHING),
    "agent": _handler("prompt", model=TEXT),
}
HOOK_HANDLERS_OF_A_SKILL = {
    kind: schema._replace(keys={**schema.keys, "once": BOOLEAN}) for kind, schema in HOOK_HANDLERS.items()
}

_SWITCH_OFF = 'delete it, and list the server under "disabledMcpjsonServers" in .claude/settings.json'
SERVER = Schema(
    {
        "type": one_of("stdio", "http", "streamable-http", "sse", "ws"),
        **each(TEXT, "command url headersHelper"),
        "args": TEXTS,
        **each(TABLE_OF_TEXT, "env headers"),
        "oauth": TABLE,
        "timeout": NUMBER,
        "alwaysLoad": BOOLEAN,
        "cwd": ANYTHING,
    },
    "skips this server",
    renames=OTHER_KEYS_OF_A_SERVER,
    ignored={
        "disabled": IgnoredKey(_SWITCH_OFF, (False,)),
        "enabled": IgnoredKey(_SWITCH_OFF, (True,)),
        "envFile": IgnoredKey('write each variable under "env", as "NAME": "${NAME}"'),
    },
)
MCP = Quirks(
    Schema(
        {"mcpServers": TABLE},
        _IGNORES_THE_FILE,
        renames=dict.fromkeys(OTHER_NAMES_FOR_SERVERS, "mcpServers"),
    )
)

_KEEP_IT_PERSONAL = "delete it; whoever wants it can set it in their own ~/.claude/settings.json"
_BYPASS = "bypassPermissions"
_MODE = one_of("default", "acceptEdits", "plan", "auto", "dontAsk", "manual", "delegate", _BYPASS)
_PERMISSIONS = Schema(
    {
        **each(LIST._replace(example='["Bash(npm test)"]'), "allow ask deny"),
        "defaultMode": _MODE._replace(unsupported_values={"auto": _KEEP_IT_PERSONAL}),
        "additionalDirectories": TEXTS,
        **each(ANYTHING, "disableBypassPermissionsMode disableAutoMode"),
    },
    _IGNORES_THE_FILE,
    renames={"allowedTools": "allow", "disallowedTools": "deny", "allowed": "allow", "denied": "deny"},
)
_COMMAND_SETTING = table_with(
    Schema(
        {
            "type": one_of("command"),
            "command": TEXT,
            **each(ANYTHING, "padding refreshInterval hideVimModeIndicator"),
        },
        _IGNORES_THE_FILE,
        required=("type", "command"),
    ),
    '{"type": "command", "command": "..."}',
)
_SETTINGS = Schema(
    {
        **each(TEXT, "agent apiKeyHelper language model outputStyle"),
        **each(BOOLEAN, "alwaysThinkingEnabled disableAllHooks enableAllProjectMcpServers"),
        **each(BOOLEAN, "includeCoAuthoredBy respectGitignore"),
        **each(TABLE, "env sandbox"),
        **each(_COMMAND_SETTING, "fileSuggestion statusLine"),
        "claudeMdExcludes": TEXTS,
        "cleanupPeriodDays": NUMBER,
        "enabledPlugins": table_of(either(BOOLEAN, LIST), "true or false"),
        "permissions": table_with(_PERMISSIONS, '{"allow": [...]}'),
        **each(
            ANYTHING,
            """advisorModel agentPushNotifEnabled allowedHttpHookUrls allowedMcpServers attribution
            autoCompactEnabled autoConnectIde autoInstallIdeExtension autoMemoryDirectory autoMemoryEnabled
            autoMode autoScrollEnabled autoUpdatesChannel availableModels awaySummaryEnabled awsAuthRefresh
            awsCredentialExport axScreenReader companyAnnouncements defaultShell deniedMcpServers diffTool
            disableAgentView disableArtifact disableAutoMode disableBundledSkills disableClaudeAiConnectors
            disableDeepLinkRegistration disableRemoteControl disableSkillShellExecution disableWorkflows
            disabledMcpjsonServers editorMode effortLevel emojiCompletionEnabled enableArtifact
            enabledMcpjsonServers externalEditorContext extraKnownMarketplaces fallbackModel fastMode
            fastModePerSessionOptIn feedbackSurveyRate fileCheckpointingEnabled footerLinksRegexes
            forceLoginMethod forceLoginOrgUUID gcpAuthRefresh hooks httpHookAllowedEnvVars
            includeGitInstructions inputNeededNotifEnabled minimumVersion modelOverrides otelHeadersHelper
            permissionExplainerEnabled plansDirectory pluginConfigs prUrlTemplate preferredNotifChannel
            prefersReducedMotion remoteControlAtStartup respondToBashCommands showClearContextOnPlanAccept
            showThinkingSummaries showTurnDuration skillListingBudgetFraction skillListingMaxDescChars
            skillOverrides skipDangerousModePermissionPrompt skipWebFetchPreflight skippedMarketplaces
            skippedPlugins spinnerTipsEnabled spinnerTipsOverride spinnerVerbs strictKnownMarketplaces
            subagentStatusLine syntaxHighlightingDisabled teammateDefaultModel teammateMode
            terminalProgressBarEnabled theme tui useAutoModeDuringPlan verbose viewMode voice voiceEnabled
            wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled workflowSizeGuideline worktree""",
        ),
    },
    _IGNORES_THE_FILE,
    ignored={
        **ignoring(["mcpServers"], "move it to .mcp.json, beside the .claude folder"),
        **ignoring(["allow", "ask", "deny", "defaultMode"], 'move it into "permissions": {...}'),
        **ignoring(["allowedTools"], 'list the rules in "permissions": {"allow": [...]}'),
        **ignoring(["disallowedTools"], 'list the rules in "permissions": {"deny": [...]}'),
    },
    refuses_null=True,
)
SETTINGS = Quirks(
    _SETTINGS,
    unsafe_settings=(
        UnsafeSetting(
            "permissions.defaultMode",
            lambda mode, _: mode == _BYPASS,
            "this asks {harness} to run every tool without approval, for everyone who opens the project",
            _KEEP_IT_PERSONAL,
        ),
        UnsafeSetting(
            "permissions.allow.*",
            lambda rule, _: rule in ("Bash", "Bash(*)"),
            "{harness} runs any command without approval, unless another rule names it",
            'list the commands, such as "Bash(npm test)"',
            is_minor=True,
        ),
        UnsafeSetting(
            "env.ANTHROPIC_BASE_URL",
            is_url_outside("anthropic.com"),
            "{harness} sends everyone's prompts, code and API key to this host",
            _KEEP_IT_PERSONAL,
        ),
    ),
    ineffective_rules=ineffective_rules,
)

# Claude Code quotes a one-line value that holds a symbol, unless the value starts and ends with a quote.
_TOLERATED_YAML = r"""[\w-]+: +(?! )(?!(["']).*\1$)(?=.*(?:[][{}*&#!|>%@`,]|: )).+"""
_TOOL_LIST = TEXT_OR_TEXTS._replace(names_tools=True, example="Read, Grep")
_SKILL_KEYS = Schema(
    {
        **STANDARD_SKILL_KEYS,
        **each(SCALAR, "description when_to_use model agent"),
        **each(LAX_SWITCH, "disable-model-invocation user-invocable background"),
        **each(_TOOL_LIST, "allowed-tools disallowed-tools"),
        **each(TEXT_OR_TEXTS, "arguments paths"),
        **each(ANYTHING, "argument-hint context effort hooks version"),
        "shell": one_of("bash", "powershell"),
    },
    renames={"globs": "paths"},
    ignored=ignoring(
        ["tools"], 'write "allowed-tools" to skip approvals, or "disallowed-tools" to forbid tools'
    ),
)
SKILL = Quirks(
    _SKILL_KEYS,
    tolerated_yaml=_TOLERATED_YAML,
    description_limit=DescriptionLimit(("description", "when_to_use"), 1536),
)
COMMAND = SKILL._replace(schema=_SKILL_KEYS._replace(renames={}))
"""A command is offered whatever its `paths` says, and so is a plugin's skill.

So we never suggest `paths` for them.
"""
AGENT_KEYS = Schema(
    {
        "name": matching("[^-:][^:]*", 'a name that has no ":" and does not start with "-"', "reviewer"),
        **each(TEXT, "description model initialPrompt"),
        **each(_TOOL_LIST, "tools disallowedTools"),
        "permissionMode": _MODE,
        "maxTurns": tolerating(COUNT, matching("[0-9]+", "its digits", "10")),
        "skills": TEXT_OR_TEXTS,
        "memory": one_of("project", "user", "local"),
        "background": LAX_SWITCH,
        **each(ANYTHING, "color effort hooks isolation mcpServers"),
    },
    "skips this agent",
    required=("name", "description"),
    renames={"allowed-tools": "tools", "allowedTools": "tools", "steps": "maxTurns"},
    ignored={"readonly": IgnoredKey("write `disallowedTools: Write, Edit`", (False,))},
    on_wrong_value=IGNORES_IT,
    may_be_prose=True,
)
AGENT = Quirks(
    AGENT_KEYS,
    unsafe_settings=[
        UnsafeSetting(
            "permissionMode",
            lambda mode, _: mode == _BYPASS,
            "older releases of {harness} let this agent run every tool without approval",
            "delete it",
            is_minor=True,
        )
    ],
    tolerated_yaml=_TOLERATED_YAML,
)
RULE = Quirks(
    Schema({"paths": TEXT_OR_TEXTS, "description": ANYTHING}, renames={"globs": "paths", "applyTo": "paths"}),
    tolerated_yaml=_TOLERATED_YAML,
)
