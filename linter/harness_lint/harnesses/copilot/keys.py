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
    IGNORES_THE_FILE,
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
    matching,
    one_of,
    table_of,
    table_with,
)
from harness_lint.syntax.markdown_document import no_frontmatter, tab_for_an_indent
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

_SHARED_SETTINGS = {
    "companyAnnouncements": TEXTS,
    "disableAllHooks": BOOLEAN,
    "enabledPlugins": table_of(BOOLEAN, "true or false"),
    "extraKnownMarketplaces": table_of(
        table_with(Schema({"source": TABLE, "autoUpdate": BOOLEAN}, required=["source"])), "marketplaces"
    ),
    "hooks": ANYTHING,
}
_OWN_SETTINGS = {
    **each(TEXT, "model effortLevel"),
    **each(TEXTS, "deniedUrls disabledMcpServers disabledSkills"),
    **each(BOOLEAN, "includeCoAuthoredBy respectGitignore"),
    "contextTier": one_of("default", "long_context"),
    "mergeStrategy": one_of("rebase", "merge"),
}
SETTINGS = Quirks(
    Schema(_SHARED_SETTINGS | _OWN_SETTINGS, IGNORES_THE_FILE), counted={"deniedUrls.*": "denied URL"}
)
SETTINGS_OF_CLAUDE_CODE = Quirks(Schema(_SHARED_SETTINGS, IGNORES_THE_FILE))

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
    is_from_docs=True,
)

# VS Code forgives more, but the command line and the cloud agent want YAML.
_ONLY_VALID_YAML = "(?!)"
_LONGEST_DESCRIPTION = 1024
_SKILL_KEYS = Schema(
    {
        **STANDARD_SKILL_KEYS,
        "name": matching(
            r"[A-Za-z0-9][A-Za-z0-9 _.:-]{0,63}", 'at most 64 letters, digits, spaces and "-_.:"', "notes"
        ),
        "description": matching(
            rf"(?s).{{0,{_LONGEST_DESCRIPTION}}}",
            f"a string of at most {_LONGEST_DESCRIPTION:,} characters",
            '"..."',
        ),
        "argument-hint": TEXT._replace(example='"[file]"'),
        **each(BOOLEAN, "user-invocable disable-model-invocation"),
        "context": ANYTHING,
    },
    "skips this skill",
)
SKILL = Quirks(
    _SKILL_KEYS._replace(expected=("name", "description")),
    rejects=tab_for_an_indent,
    tolerated_yaml=_ONLY_VALID_YAML,
    needs_yaml=True,
    description_limit=DescriptionLimit(["description"], _LONGEST_DESCRIPTION),
)
SKILL_OF_CLAUDE_CODE = SKILL._replace(
    schema=_SKILL_KEYS, rejects=lambda document: no_frontmatter(document) or tab_for_an_indent(document)
)
COMMAND_OF_CLAUDE_CODE = SKILL._replace(schema=_SKILL_KEYS._replace(on_error="skips this command"))
AGENT_KEYS = Schema(
    {
        "description": TEXT,
        "tools": TEXT_OR_TEXTS,
        **each(ANYTHING, "name model target infer metadata mcp-servers argument-hint agents handoffs hooks"),
        **each(ANYTHING, "user-invocable user-invokable disable-model-invocation github skills"),
    },
    "skips this agent",
    required=["description"],
    renames={"allowed-tools": "tools", "allowedTools": "tools", "mcpServers": "mcp-servers"},
)
AGENT = Quirks(AGENT_KEYS, tolerated_yaml=_ONLY_VALID_YAML, needs_yaml=True, longest_body=30_000)
PROMPT = Quirks(Schema(each(ANYTHING, "name description argument-hint agent mode model tools")))
RULE = Quirks(
    Schema(
        {"applyTo": TEXT_OR_TEXTS, **each(ANYTHING, "name description excludeAgent paths")},
        renames={"globs": "applyTo"},
    )
)
