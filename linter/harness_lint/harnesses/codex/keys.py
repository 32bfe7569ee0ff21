"""The keys that Codex reads, and what it does about a wrong one."""

from harness_lint.harnesses.codex.rules_file import first_fault
from harness_lint.harnesses.shared import (
    MATCHER_IN_A_HANDLER,
    NO_ARGUMENTS_OR_FILTER,
    OTHER_NAMES_FOR_SERVERS,
    STANDARD_SKILL_KEYS,
)
from harness_lint.manifests.types import AgentManifest, InstructionManifest
from harness_lint.spec.key_table import KeyTable
from harness_lint.spec.quirks import DescriptionLimit, NamedFile, Quirks, UnsafeSetting
from harness_lint.spec.schema import (
    ANYTHING,
    BOOLEAN,
    IGNORES_THE_FILE,
    NUMBER,
    SCALAR,
    TABLE,
    TEXT,
    TEXTS,
    IgnoredKey,
    Schema,
    ValueType,
    each,
    ignoring,
    list_of,
    matching,
    one_of,
    table_with,
    tolerating,
)
from harness_lint.syntax.markdown_document import tab_for_an_indent

DROPS_THE_HOOKS = "drops every hook in this file"
SKIPS_THE_AGENT = "skips this agent"
_DOES_NOT_START = "does not start"

HOOK_GROUP = Schema(each(ANYTHING, "matcher hooks"))
_WHOLE = ValueType("a whole number", "10", lambda value: type(value) is int and value >= 0)
_HANDLER = {**each(TEXT, "type statusMessage"), "timeout": _WHOLE, "onFailure": one_of("continue", "block")}
HOOK_HANDLERS = {
    "command": Schema(
        {
            **_HANDLER,
            **each(TEXT, "command commandWindows command_windows"),
            "async": BOOLEAN,
            "additionalContextLimit": _WHOLE,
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

CONFIG_TABLE = KeyTable(
    __package__,
    "config",
    refinements={
        "approval_policy": lambda policy: policy._replace(
            alternatives=[
                each._replace(
                    unsupported_values={
                        "untrusted": 'newer releases do not start with it: write "on-request"'
                    }
                )
                for each in policy.alternatives
            ]
        ),
        "mcp_servers/*/env_vars": lambda names: names._replace(example='["NAME"]'),
    },
)

SERVER_KEYS = CONFIG_TABLE.keys_at("mcp_servers/*")
SERVER = Schema(
    SERVER_KEYS,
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
_SETTINGS = CONFIG_TABLE.keys_at().with_keys({"mcp_servers": TABLE})  # the servers are checked one by one
_SERVERS_INSTEAD = dict.fromkeys(OTHER_NAMES_FOR_SERVERS, "mcp_servers")
CONFIG = Quirks(
    Schema(
        _SETTINGS,
        _DOES_NOT_START,
        renames=_SERVERS_INSTEAD,
        ignored=dict.fromkeys(
            _USER_LEVEL, IgnoredKey("move it to your own ~/.codex/config.toml", works_at_home=True)
        ),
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
        NamedFile("experimental_compact_prompt_file", _DOES_NOT_START, InstructionManifest),
        NamedFile("model_catalog_json", _DOES_NOT_START),
        NamedFile("agents.*.config_file", SKIPS_THE_AGENT, AgentManifest),
    ),
    rejects_invalid_utf8=True,
)
AGENT = Quirks(
    Schema(
        _SETTINGS.with_keys(each(TEXT, "name description") | {"nickname_candidates": TEXTS}),
        SKIPS_THE_AGENT,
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
RULES = Quirks(rejects=first_fault, rejects_bom=True, rejects_invalid_utf8=True)
SKILL = Quirks(
    Schema(
        {
            **STANDARD_SKILL_KEYS,
            "name": tolerating(
                matching(".{0,64}", "a name of at most 64 characters", "notes"), NUMBER, BOOLEAN, TABLE
            ),
            "description": tolerating(SCALAR, TABLE),  # Codex takes `{a: b}` for text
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
SKILL_CONFIG = Quirks(
    Schema(
        {
            "interface": table_with(
                Schema(
                    each(SCALAR, "display_name short_description default_prompt")
                    | each(SCALAR, "icon_small icon_large brand_color")
                )
            ),
            "dependencies": table_with(Schema({"tools": list_of(TABLE, "tools")})),
            "policy": table_with(Schema({"allow_implicit_invocation": BOOLEAN, "products": TEXTS})),
        },
        IGNORES_THE_FILE,
        ignored=ignoring(["allow_implicit_invocation"], "put it under `policy:`"),
    )
)
