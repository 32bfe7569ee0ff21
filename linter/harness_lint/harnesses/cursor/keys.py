"""The keys that Cursor reads, and what it does about a wrong one."""

from collections.abc import Iterator

from harness_lint.harnesses.shared import (
    LAX_SWITCH,
    OTHER_KEYS_OF_A_SERVER,
    OTHER_NAMES_FOR_SERVERS,
    STANDARD_SKILL_KEYS,
)
from harness_lint.spec.quirks import IneffectiveRule, NamedFile, Quirks, UnsafeSetting
from harness_lint.spec.schema import (
    ANYTHING,
    BOOLEAN,
    NUMBER,
    SCALAR,
    TABLE,
    TEXT,
    TEXT_OR_TEXTS,
    TEXTS,
    Schema,
    each,
    ignoring,
    table_of,
    table_with,
)
from harness_lint.syntax.values import Table, select_strings

_HANDLER = {
    **each(ANYTHING, "type matcher"),
    **each(NUMBER, "timeout loop_limit"),
    "failClosed": BOOLEAN,
}
HOOK_HANDLERS = {
    "command": Schema({**_HANDLER, "command": TEXT}, "skips this hook", required=["command"]),
    "prompt": Schema({**_HANDLER, **each(TEXT, "prompt model")}, "skips this hook", required=["prompt"]),
}
HOOK_GROUP_OF_CLAUDE_CODE = Schema(each(ANYTHING, "matcher hooks"))
HOOKS = Quirks(
    Schema(
        {"version": NUMBER._replace(example="1"), "hooks": ANYTHING}, "runs none of these hooks", ["version"]
    )
)

SERVER = Schema(
    {
        **each(TEXT, "command url envFile"),
        "args": TEXTS,
        **each(table_of(SCALAR, "strings"), "env headers"),
        **each(TEXT, "type cwd"),
        "auth": table_with(Schema({**each(TEXT, "CLIENT_ID CLIENT_SECRET"), "scopes": TEXTS})),
        "disabled": BOOLEAN,
    },
    "skips this server",
    renames=OTHER_KEYS_OF_A_SERVER,
)
MCP = Quirks(
    Schema(
        {"mcpServers": TABLE}, "loads no server", renames=dict.fromkeys(OTHER_NAMES_FOR_SERVERS, "mcpServers")
    ),
    named_files=[NamedFile("mcpServers.*.envFile", None, from_project=True)],
)


def _ineffective_rules(config: Table) -> Iterator[IneffectiveRule]:
    for keys, entry in select_strings(config, "mcpAllowlist"):
        if ":" not in entry:
            yield IneffectiveRule(
                keys, "{harness} finds no tool by this name", 'write "server:tool", or "server:*"'
            )


PERMISSIONS = Quirks(
    Schema(
        {**each(TEXTS, "mcpAllowlist terminalAllowlist"), "autoRun": TABLE},
        ignored=ignoring(
            ["deny", "mcpDenylist", "terminalDenylist"],
            "delete it: this file has no deny list, only allowlists",
        ),
    ),
    ineffective_rules=_ineffective_rules,
)

CLI_CONFIG = Quirks(
    Schema(
        {"version": NUMBER, "permissions": table_with(Schema(each(TEXTS, "allow deny")), '{"deny": [...]}')}
    ),
    unsafe_settings=[
        UnsafeSetting(
            "permissions.allow.*",
            lambda rule, _: rule == "Shell(*)",
            "{harness} runs any command without approval, unless a deny rule names it",
            'list the commands, such as "Shell(npm)"',
        )
    ],
)

RULE = Quirks(
    Schema(
        {"description": ANYTHING, "globs": ANYTHING, "alwaysApply": BOOLEAN},
        renames={"paths": "globs", "applyTo": "globs"},
    )
)
SKILL = Quirks(
    Schema(
        {
            **STANDARD_SKILL_KEYS,
            **each(SCALAR, "icon color"),
            **each(TEXT_OR_TEXTS, "paths globs"),
            "disable-model-invocation": LAX_SWITCH,
        }
    )
)
AGENT = Quirks(
    Schema({**each(ANYTHING, "name description model"), **each(LAX_SWITCH, "readonly is_background")})
)
