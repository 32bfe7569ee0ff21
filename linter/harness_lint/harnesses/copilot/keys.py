"""The keys that GitHub Copilot reads, and what it does about a wrong one."""

import re
from collections.abc import Iterator

from harness_lint.harnesses.shared import (
    HTTP_TYPES,
    OTHER_KEYS_OF_A_SERVER,
    OTHER_NAMES_FOR_SERVERS,
    STANDARD_SKILL_KEYS,
)
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.quirks import DescriptionLimit, NamedFile, NamedPath, Quirks
from harness_lint.spec.schema import (
    ANYTHING,
    BOOLEAN,
    LIST,
    NUMBER,
    TABLE,
    TABLE_OF_TEXT,
    TEXT,
    TEXT_OR_TEXTS,
    TEXTS,
    Schema,
    ValueType,
    each,
    one_of,
)
from harness_lint.syntax.values import Table, select_strings, strings_at

WINDOWS_KEYS = ("powershell", "windows")
COMMAND_KEYS = ("bash", "command", "linux", "osx", "exec", *WINDOWS_KEYS)
LOCAL_TYPES = ("stdio", "local")

_SKIPS_THE_HOOK = "skips this hook"
_HANDLER = {**each(ANYTHING, "type matcher"), **each(NUMBER, "timeoutSec timeout")}
HOOK_GROUP = Schema(each(ANYTHING, "matcher hooks"))
HOOK_HANDLERS = {
    "command": Schema(
        _HANDLER | dict.fromkeys(COMMAND_KEYS, TEXT) | each(ANYTHING, "args cwd env"), _SKIPS_THE_HOOK
    ),
    "http": Schema(
        _HANDLER | {"url": TEXT} | each(ANYTHING, "headers allowedEnvVars"), _SKIPS_THE_HOOK, ["url"]
    ),
    "prompt": Schema(_HANDLER | {"prompt": TEXT}, _SKIPS_THE_HOOK, ["prompt"]),
}
HOOKS = Quirks(
    Schema(
        {
            "version": ValueType("1", "1", lambda version: version == 1),
            **each(ANYTHING, "hooks disableAllHooks"),
        },
        "runs none of these hooks",
    ),
    rejects_bom=True,
)

_SKIPS_THE_SERVER = "skips this server"
SERVER = Schema(
    {
        "type": one_of(*LOCAL_TYPES, *HTTP_TYPES, "sse"),
        **each(TEXT, "command url"),
        **each(TEXTS, "args tools"),
        **each(TABLE_OF_TEXT, "env headers"),
        **each(ANYTHING, "cwd timeout disabled oauthClientId oauthPublicClient oidc filterMapping"),
    },
    _SKIPS_THE_SERVER,
    renames=OTHER_KEYS_OF_A_SERVER,
)
EDITOR_SERVER = Schema(
    {
        **each(TEXT, "command url envFile"),
        "args": LIST,
        **each(TABLE, "env headers"),
        **each(ANYTHING, "type cwd dev oauth gallery version sandbox sandboxEnabled"),
    },
    _SKIPS_THE_SERVER,
    renames=OTHER_KEYS_OF_A_SERVER,
)


def _servers_under(key: str, **others: ValueType) -> Schema:
    instead = dict.fromkeys(OTHER_NAMES_FOR_SERVERS, key)
    return Schema({key: TABLE, **others}, "loads no MCP server from this file", renames=instead)


def _undefined_inputs(config: Table, found_file: FoundFile) -> Iterator[NamedPath]:
    """Yield each `${input:id}` that the file does not define.

    A file with no `inputs` uses the user's, so it passes.
    """
    defined = set(strings_at(config, "inputs.*.id"))
    refusal = ('is not the "id" of one of the "inputs"', "add such an input, or correct the name")
    for keys, text in select_strings(config, "servers") if defined else ():
        for name in re.findall(r"\$\{input:([^{}]+)\}", text):
            if name not in defined:
                yield NamedPath(keys, name, found_file.path, "cannot start this server", refusal=refusal)


MCP = Quirks(_servers_under("mcpServers"), rejects_bom=True)
EDITOR_MCP = Quirks(
    _servers_under("servers", inputs=ANYTHING, sandbox=ANYTHING),
    named_files=[NamedFile("servers.*.envFile", None, from_project=True)],
    named_paths=_undefined_inputs,
)

# VS Code forgives more, but the command line and the cloud agent want YAML.
_ONLY_VALID_YAML = "(?!)"
SKILL = Quirks(
    Schema(
        {
            **STANDARD_SKILL_KEYS,
            "argument-hint": TEXT,
            **each(BOOLEAN, "user-invocable disable-model-invocation"),
            "context": ANYTHING,
        },
        "skips this skill",
        expected=("name", "description"),
    ),
    tolerated_yaml=_ONLY_VALID_YAML,
    description_limit=DescriptionLimit(["description"], 1024),
)
AGENT = Quirks(
    Schema(
        {
            "description": TEXT,
            "tools": TEXT_OR_TEXTS,
            **each(
                ANYTHING, "name model target infer metadata mcp-servers argument-hint agents handoffs hooks"
            ),
            **each(ANYTHING, "user-invocable user-invokable disable-model-invocation github skills"),
        },
        "skips this agent",
        expected=["description"],
        renames={"allowed-tools": "tools", "allowedTools": "tools", "mcpServers": "mcp-servers"},
    ),
    tolerated_yaml=_ONLY_VALID_YAML,
    longest_body=30_000,
)
PROMPT = Quirks(Schema(each(ANYTHING, "name description argument-hint agent mode model tools")))
RULE = Quirks(
    Schema(
        {"applyTo": TEXT_OR_TEXTS, **each(ANYTHING, "name description excludeAgent paths")},
        renames={"globs": "applyTo"},
    )
)
