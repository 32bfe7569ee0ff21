"""The keys that Codex reads, and what it does about a wrong one."""

from harness_lint.harnesses.shared import (
    MATCHER_IN_A_HANDLER,
    NO_ARGUMENTS_OR_FILTER,
    OTHER_NAMES_FOR_SERVERS,
    STANDARD_SKILL_KEYS,
)
from harness_lint.manifests.types import AgentManifest, InstructionManifest
from harness_lint.spec.quirks import DescriptionLimit, NamedFile, Quirks, UnsafeSetting
from harness_lint.spec.schema import (
    ANYTHING,
    BOOLEAN,
    COUNT,
    LIST,
    NUMBER,
    SCALAR,
    TABLE,
    TABLE_OF_TEXT,
    TEXT,
    TEXTS,
    IgnoredKey,
    Schema,
    each,
    either,
    ignoring,
    matching,
    one_of,
    table_of,
    tolerating,
)
from harness_lint.syntax.markdown_document import tab_for_an_indent

DROPS_THE_HOOKS = "drops every hook in this file"
_DOES_NOT_START = "does not start"

HOOK_GROUP = Schema(each(ANYTHING, "matcher hooks"))
_HANDLER = {**each(TEXT, "type statusMessage"), "timeout": COUNT, "onFailure": ANYTHING}
HOOK_HANDLERS = {
    "command": Schema(
        {
            **_HANDLER,
            **each(TEXT, "command commandWindows command_windows"),
            "async": BOOLEAN,
            "additionalContextLimit": NUMBER,
        },
        DROPS_THE_HOOKS,
        required=("type", "command"),
        ignored=MATCHER_IN_A_HANDLER | NO_ARGUMENTS_OR_FILTER,
    ),
    "mcp_tool": Schema(
        {**_HANDLER, **each(TEXT, "server tool"), "input": TABLE},
        DROPS_THE_HOOKS,
        required=("type", "server", "tool"),
    ),
    "prompt": None,
    "agent": None,
}
HOOKS = Quirks(
    Schema({"hooks": ANYTHING, "description": TEXT}, DROPS_THE_HOOKS, is_strict=True),
    rejects_bom=True,
    rejects_invalid_utf8=True,
)

SERVER = Schema(
    {
        **each(TEXT, "command cwd url bearer_token_env_var oauth_resource"),
        **each(TEXTS, "args enabled_tools disabled_tools scopes"),
        **each(TABLE_OF_TEXT, "env http_headers env_http_headers"),
        **each(BOOLEAN, "enabled required supports_parallel_tool_calls"),
        **each(NUMBER, "startup_timeout_sec startup_timeout_ms tool_timeout_sec"),
        **each(TABLE, "oauth tools"),
        "env_vars": LIST._replace(example='["NAME"]'),
        "default_tools_approval_mode": one_of("auto", "prompt", "writes", "approve"),
        **each(
            ANYTHING,
            """auth environment_id http_headers_helper http_headers_helper_env_vars name omit_tools_from
            startup_readiness tool_input_schema_max_bytes""",
        ),
    },
    _DOES_NOT_START,
    renames={
        "headers": "http_headers",
        "environment": "env",
        "bearer_token": "bearer_token_env_var",
        "httpUrl": "url",
        "serverUrl": "url",
        "includeTools": "enabled_tools",
        "excludeTools": "disabled_tools",
    },
    ignored={
        "disabled": IgnoredKey("write `enabled = false`", (False,)),
        "timeout": IgnoredKey("write `startup_timeout_sec` or `tool_timeout_sec`, in seconds"),
    },
)
REFUSED_BESIDE = {
    "command": """url bearer_token bearer_token_env_var http_headers env_http_headers auth oauth
        oauth_resource""".split(),
    "url": "args env env_vars cwd bearer_token".split(),
}

_FULL_ACCESS = "danger-full-access"
_USER_LEVEL = """openai_base_url chatgpt_base_url model_provider model_providers notify profile profiles otel
    apps_mcp_product_sku experimental_realtime_ws_base_url""".split()
_SETTINGS = {
    **each(TEXT, "model review_model model_reasoning_effort developer_instructions model_instructions_file"),
    **each(NUMBER, "model_context_window model_auto_compact_token_limit project_doc_max_bytes"),
    **each(TABLE, "agents mcp_servers sandbox_workspace_write shell_environment_policy tools"),
    "approval_policy": either(one_of("on-request", "never", "on-failure"), TABLE)._replace(
        unsupported_values={"untrusted": 'newer releases do not start with it: write "on-request"'}
    ),
    "features": table_of(tolerating(BOOLEAN, TABLE), "switches"),
    "model_reasoning_summary": one_of("auto", "concise", "detailed", "none"),
    "model_verbosity": one_of("low", "medium", "high"),
    "personality": one_of("none", "friendly", "pragmatic"),
    "project_doc_fallback_filenames": TEXTS,
    "sandbox_mode": one_of("workspace-write", "read-only", _FULL_ACCESS),
    "web_search": one_of("live", "cached", "indexed", "disabled"),
    **each(
        ANYTHING,
        """allow_login_shell allow_symlinked_codex_home analytics approvals_reviewer apps audio auto_review
        background_terminal_max_timeout browser_use check_for_update_on_startup cli_auth_credentials_store
        cloud code_mode compact_prompt computer_use daybreak default_permissions desktop disable_paste_burst
        experimental_compact_prompt_file experimental_use_unified_exec_tool feedback file_opener
        forced_chatgpt_workspace_id forced_login_method ghost_snapshot goals hide_agent_reasoning history
        hooks include_apps_instructions include_collaboration_mode_instructions include_environment_context
        include_environment_context_time include_permissions_instructions instructions
        js_repl_node_module_dirs js_repl_node_path log_dir marketplaces mcp_enterprise_managed_auth
        mcp_oauth_callback_port mcp_oauth_callback_url mcp_oauth_credentials_store
        mcp_optional_startup_grace_ms memories model_auto_compact_token_limit_scope model_catalog_json
        model_post_turn_compact_threshold_percent notice orchestrator oss_provider permissions
        plan_mode_reasoning_effort plugins project_root_markers projects realtime responses
        responses_api_metadata rollout_trace service_tier show_raw_agent_reasoning skills sqlite_home
        suppress_unstable_features_warning thread_unload_delay_secs tool_output_token_limit tool_suggest tui
        windows""",
    ),
}
_SERVERS_INSTEAD = dict.fromkeys(OTHER_NAMES_FOR_SERVERS, "mcp_servers")
CONFIG = Quirks(
    Schema(
        _SETTINGS,
        _DOES_NOT_START,
        renames=_SERVERS_INSTEAD,
        ignored=ignoring(_USER_LEVEL, "move it to your own ~/.codex/config.toml"),
    ),
    unsafe_settings=[
        UnsafeSetting(
            "sandbox_mode",
            lambda mode, config: mode == _FULL_ACCESS and config.get("approval_policy") == "never",
            "{harness} runs commands with no sandbox and no approval, for everyone who trusts the project",
            'write `sandbox_mode = "workspace-write"`, or `approval_policy = "on-request"`',
        )
    ],
    named_files=(
        NamedFile("model_instructions_file", _DOES_NOT_START, InstructionManifest),
        NamedFile("experimental_compact_prompt_file", None, InstructionManifest),
        NamedFile("model_catalog_json", None),
        NamedFile("agents.*.config_file", "skips this agent", AgentManifest),
    ),
    rejects_invalid_utf8=True,
)
AGENT = Quirks(
    Schema(
        {
            **_SETTINGS,
            **dict.fromkeys(_USER_LEVEL, ANYTHING),
            **each(TEXT, "name description"),
            "nickname_candidates": TEXTS,
        },
        "skips this agent",
        required=("name", "description", "developer_instructions"),
        renames=_SERVERS_INSTEAD | dict.fromkeys(("prompt", "system_prompt"), "developer_instructions"),
        is_strict=True,
        may_be_declared=True,
    ),
    # Its documentation says otherwise; this rests on reports of its users.
    unsafe_settings=[
        UnsafeSetting(
            "sandbox_mode",
            lambda mode, _: mode == "read-only",
            "{harness} may give this agent its parent's sandbox, in which it can write",
            "do not rely on it: start the session itself as read-only",
            is_minor=True,
        )
    ],
    named_files=[NamedFile("model_instructions_file", None, InstructionManifest)],
    rejects_invalid_utf8=True,
)
SKILL = Quirks(
    Schema(
        {
            **STANDARD_SKILL_KEYS,
            "name": either(matching(".{0,64}", "a name of at most 64 characters", "notes"), NUMBER),
            "description": SCALAR,
            "metadata": TABLE,
        },
        "skips this skill",
        required=["description"],
    ),
    rejects_bom=True,
    rejects_invalid_utf8=True,
    rejects=tab_for_an_indent,
    # Codex quotes a one-line value that holds `: `, or that starts with one of these symbols.
    tolerated_yaml=r"""[\w-]+: +(?:(?!["']).*: |[\[{@`]).*""",
    description_limit=DescriptionLimit(["description"], 1024),
)
