"""The keys that GitHub Copilot reads, and what it does about a wrong one."""

import re
from collections.abc import Iterator
from itertools import starmap

from harness_lint.harnesses.shared import (
    HTTP_TYPES,
    OTHER_KEYS_OF_A_SERVER,
    OTHER_NAMES_FOR_SERVERS,
    STANDARD_SKILL_KEYS,
)
from harness_lint.spec.fields import split_list
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.quirks import DescriptionLimit, IneffectiveRule, NamedFile, NamedPath, Quirks
from harness_lint.spec.schema import (
    ANYTHING,
    BOOLEAN,
    COUNT,
    IGNORES_THE_FILE,
    LIST,
    NULL,
    NUMBER,
    POSITIVE,
    TABLE,
    TABLE_OF_TEXT,
    TEXT,
    TEXT_OR_TEXTS,
    TEXTS,
    URL,
    Schema,
    ValueType,
    each,
    either,
    matching,
    one_of,
    table_of,
    table_with,
    tolerating,
)
from harness_lint.syntax.markdown_document import no_frontmatter, tab_for_an_indent
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import Table, select_strings, strings_at

WINDOWS_KEYS = ("powershell", "windows")
COMMAND_KEYS = ("bash", "command", "linux", "osx", "exec", *WINDOWS_KEYS)
LOCAL_TYPES = ("stdio", "local")

_SKIPS_THE_HOOK = "skips this hook"
# HOOK_MATCHER_INVALID reports a matcher of any other type.
_MATCHER = TEXT._replace(accepts=lambda matcher: matcher is not None)
_TIMED = {"matcher": _MATCHER, **each(POSITIVE, "timeoutSec timeout")}


def _handler(keys: dict[str, ValueType], *required: str) -> Schema:
    return Schema({"type": ANYTHING, **keys}, _SKIPS_THE_HOOK, required, refuses_null=True)


HOOK_GROUP = Schema(each(ANYTHING, "matcher hooks"))
HOOK_HANDLERS = {
    "command": _handler(
        _TIMED | dict.fromkeys(COMMAND_KEYS, TEXT) | {"args": TEXTS, "cwd": TEXT, "env": TABLE_OF_TEXT}
    ),
    "http": _handler(_TIMED | {"url": URL, "headers": TABLE_OF_TEXT, "allowedEnvVars": TEXTS}, "url"),
    "prompt": _handler({"prompt": TEXT}, "prompt"),
}
HOOKS = Quirks(
    Schema(
        {
            "version": ValueType("1", "1", lambda version: NUMBER.accepts(version) and version == 1),
            **each(ANYTHING, "hooks disableAllHooks"),
        },
        "runs none of these hooks",
        refuses_null=True,
    ),
    rejects_bom=True,
)

_SOURCES = {"github": "repo", "git": "url", "directory": "path"}


def _source(kind: str, key: str) -> ValueType:
    keys = {"source": one_of(*dict.fromkeys([kind, *_SOURCES])), key: TEXT, "ref": ANYTHING}
    return table_with(
        Schema(keys, required=("source", key), when={"source": kind}), '{"source": "github", ...}'
    )


_MARKETPLACE = Schema(
    {"source": either(*starmap(_source, _SOURCES.items())), "autoUpdate": BOOLEAN},
    required=["source"],
    refuses_null=True,
)
_SHARED_SETTINGS = {
    "companyAnnouncements": TEXTS,
    "disableAllHooks": BOOLEAN,
    "enabledPlugins": table_of(BOOLEAN, "true or false"),
    "extraKnownMarketplaces": table_of(table_with(_MARKETPLACE), "marketplaces"),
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
    Schema(_SHARED_SETTINGS | _OWN_SETTINGS, IGNORES_THE_FILE, refuses_null=True),
    counted={"deniedUrls.*": "denied URL"},
)
SETTINGS_OF_CLAUDE_CODE = Quirks(Schema(_SHARED_SETTINGS, IGNORES_THE_FILE, refuses_null=True))

_SKIPS_THE_SERVER = "skips this server"
_FILTER = one_of("none", "markdown", "hidden_characters")
SERVER = Schema(
    {
        "type": one_of(*LOCAL_TYPES, *HTTP_TYPES, "sse"),
        **each(TEXT, "command url"),
        **each(TEXTS, "args tools"),
        **each(TABLE_OF_TEXT, "env headers"),
        **each(TEXT, "cwd oauthClientId"),
        **each(BOOLEAN, "disabled oauthPublicClient"),
        **each(either(BOOLEAN, TABLE), "auth oidc"),
        "timeout": COUNT,
        "filterMapping": either(_FILTER, table_of(_FILTER, "tools")),
        "deferTools": one_of("auto", "never"),
        "oauthGrantType": one_of("authorization_code", "client_credentials"),
    },
    _SKIPS_THE_SERVER,
    refuses_null=True,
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
        "allowed-tools": TEXT_OR_TEXTS,
        "argument-hint": tolerating(TEXT._replace(example='"[file]"'), NULL),
        **each(BOOLEAN, "user-invocable disable-model-invocation"),
        "context": ANYTHING,
    },
    "skips this skill",
    refuses_null=True,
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
COMMAND_OF_CLAUDE_CODE = SKILL._replace(
    schema=_SKILL_KEYS._replace(
        keys={**_SKILL_KEYS.keys, "user-invocable": ANYTHING}, on_error="skips this command"
    )
)
_AGENT_KEYS = Schema(
    {
        **each(TEXT, "name description"),
        **each(TEXT_OR_TEXTS, "tools model"),
        **each(BOOLEAN, "infer user-invocable disable-model-invocation"),
        **each(TABLE, "github hooks"),
        "mcp-servers": tolerating(TABLE, NULL),
        "skills": TEXTS,
        **each(ANYTHING, "target metadata argument-hint agents handoffs user-invokable"),
    },
    "skips this agent",
    refuses_null=True,
    renames={"allowed-tools": "tools", "allowedTools": "tools", "mcpServers": "mcp-servers"},
)
_STARTS_AN_AGENT = regex(r"(?i)\*|(?:custom-)?agent(?:/.*)?|task|runSubagent")


def _agents_out_of_reach(agent: Table) -> Iterator[IneffectiveRule]:
    tools = split_list(agent.get("tools", "*"), ",")
    if agent.get("agents") and not any(map(_STARTS_AN_AGENT.fullmatch, tools)):
        effect = 'this agent cannot start these agents in {harness}: "tools" has no tool for that'
        yield IneffectiveRule(("agents",), effect, 'add "agent" to "tools"')


# VS Code loads an agent that has no description, and the command line does not.
AGENT = Quirks(
    _AGENT_KEYS._replace(expected=["description"]),
    ineffective_rules=_agents_out_of_reach,
    rejects=tab_for_an_indent,
    tolerated_yaml=_ONLY_VALID_YAML,
    needs_yaml=True,
    longest_body=30_000,
)
AGENT_OF_CLAUDE_CODE = AGENT._replace(
    schema=_AGENT_KEYS._replace(required=["description"], may_be_prose=True), longest_body=None
)
PROMPT = Quirks(Schema(each(ANYTHING, "name description argument-hint agent mode model tools")))
RULE = Quirks(
    Schema(
        {"applyTo": TEXT_OR_TEXTS, **each(ANYTHING, "name description excludeAgent paths")},
        renames={"globs": "applyTo"},
    )
)
