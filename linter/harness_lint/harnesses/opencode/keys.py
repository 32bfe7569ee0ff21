"""The keys that OpenCode reads, in versions 1 and 2, and what it does about a wrong one."""

from harness_lint.harnesses.opencode.permission_rules import ineffective_rules
from harness_lint.harnesses.shared import OTHER_NAMES_FOR_SERVERS, STANDARD_SKILL_KEYS, is_url_outside
from harness_lint.spec.key_table import KeyTable, Refinement
from harness_lint.spec.quirks import NamedFile, Quirks, UnsafeSetting
from harness_lint.spec.schema import (
    ANYTHING,
    BOOLEAN,
    IGNORES_IT,
    LIST,
    TABLE,
    TEXT,
    IgnoredKey,
    Schema,
    ValueType,
    each,
    ignoring,
    matching,
    table_of,
    tolerating,
)
from harness_lint.syntax.markdown_document import tab_for_an_indent
from harness_lint.syntax.values import lookup

_DOES_NOT_START = "does not start"
_NO_HOOKS = ignoring(["hooks"], "write the hook as a plugin, in .opencode/plugins/")


def _of_version_2(kind: ValueType, names: str) -> dict[str, ValueType]:
    """Describe keys that only version 2 has. Neither version refuses a wrong value under them."""
    return each(kind._replace(effect=IGNORES_IT), names)


def _or_as_in_version_2(other: ValueType) -> Refinement:
    return lambda value_type: tolerating(value_type, other)


_THEME_COLOURS = "primary secondary accent success warning error info".split()
_COLOUR = matching(
    "|".join(["#[0-9a-fA-F]{6}", *_THEME_COLOURS]),
    f'"#RRGGBB" in quotes, or one of {", ".join(_THEME_COLOURS)}',
    '"#3366ff"',
)
_MODEL = TABLE._replace(accepts=lambda model: TEXT.accepts(lookup(model, ["providerID"])))
CONFIG_TABLE = KeyTable(
    __package__,
    "config",
    refinements={
        "agent/*/color": lambda _: _COLOUR,
        **dict.fromkeys(("tools", "agent/*/tools"), lambda tools: tools._replace(example='{"write": false}')),
        **dict.fromkeys(("model", "agent/*/model", "command/*/model"), _or_as_in_version_2(_MODEL)),
        **dict.fromkeys(("mcp/*/<local>/timeout", "mcp/*/<remote>/timeout"), _or_as_in_version_2(TABLE)),
        "skills": _or_as_in_version_2(LIST),
    },
)

SERVER = Schema(
    CONFIG_TABLE.keys_at("mcp/*/<local>", "mcp/*/<remote>").with_keys(
        _of_version_2(BOOLEAN, "disabled codemode")
    ),
    _DOES_NOT_START,
    renames={"env": "environment", "http_headers": "headers", "httpUrl": "url", "serverUrl": "url"},
    ignored=ignoring(["args"], 'add the arguments to the list under "command"'),
    refuses_null=True,
)

_AGENT_KEYS = CONFIG_TABLE.keys_at("agent/*").with_keys(
    {"permissions": LIST, **each(ANYTHING, "name request")}
    | _of_version_2(TEXT, "system")
    | _of_version_2(BOOLEAN, "disabled")
)
AGENT_KEYS = Schema(
    _AGENT_KEYS,
    _DOES_NOT_START,
    renames={"permissions": "permission", "maxTurns": "steps", "max_turns": "steps"},
    ignored={
        **ignoring(
            ["allowed-tools", "allowedTools", "disallowedTools"],
            "write `permission:`, and `bash: deny` below it",
        ),
        "readonly": IgnoredKey("write `permission:`, and `edit: deny` below it", (False,)),
    },
    refuses_null=True,
)
_COMMAND_KEYS = CONFIG_TABLE.keys_at("command/*")
COMMAND_KEYS = Schema(_COMMAND_KEYS, _DOES_NOT_START, refuses_null=True)
COMMAND_IN_CONFIG = COMMAND_KEYS._replace(required=["template"], renames={"prompt": "template"})

_MODEL_HOSTS = {"anthropic": "anthropic.com", "openai": "openai.com", "google": "googleapis.com"}
_PROVIDER_SETTINGS = ("provider.{}.options", "providers.{}.settings")
CONFIG = Quirks(
    Schema(
        CONFIG_TABLE.keys_at().with_keys(
            {
                # The entries of these three are checked one by one.
                **each(table_of(TABLE, "tables"), "agent command"),
                "mcp": TABLE,
                "permissions": LIST,
                **_of_version_2(TABLE, "agents commands providers"),
                **_of_version_2(LIST, "plugins"),
                **each(ANYTHING, "attachments keybinds media snapshots theme tui warming websearch"),
            }
        ),
        _DOES_NOT_START,
        refuses_null=True,
        renames={**dict.fromkeys(OTHER_NAMES_FOR_SERVERS, "mcp"), "permissions": "permission"},
        ignored=_NO_HOOKS,
        refused=["permissions"],
    ),
    unsafe_settings=(
        UnsafeSetting(
            "permission",
            lambda permission, _: permission in ("allow", {"*": "allow"}),
            "{harness} asks for no approval at all, even outside the project, for everyone who opens it",
            'delete it, or allow single tools: "permission": {"edit": "allow"}',
        ),
        *(
            UnsafeSetting(
                f"{settings.format(provider)}.baseURL",
                is_url_outside(host),
                "{harness} sends everyone's prompts, code and API key to this host",
                "give the gateway a provider id of its own, or move this to ~/.config/opencode/opencode.json",
            )
            for provider, host in _MODEL_HOSTS.items()
            for settings in _PROVIDER_SETTINGS
        ),
    ),
    ineffective_rules=ineffective_rules,
    named_files=(
        NamedFile(
            "instructions",
            "goes without these instructions",
            from_project=True,
            only=r"(?!.*[+@!]\()[^*?{[]+",
        ),
        NamedFile("plugin", "does not load this plugin", only=r"\.\.?/.+"),
    ),
    credential_keys=[
        f"{settings.format('*')}.{key}" for settings in _PROVIDER_SETTINGS for key in ("apiKey", "headers")
    ],
)

# OpenCode reads a value as a block of text if its first line holds a colon, unless the key has a hyphen.
_TOLERATED_YAML = r"\w+ *:[^\n]*:(?s:.*)"
# The file's body replaces these two keys.
AGENT = Quirks(
    AGENT_KEYS._replace(keys=_AGENT_KEYS.with_keys({"prompt": ANYTHING})),
    ineffective_rules=ineffective_rules,
    tolerated_yaml=_TOLERATED_YAML,
    rejects=tab_for_an_indent,
)
COMMAND = Quirks(
    COMMAND_KEYS._replace(keys=_COMMAND_KEYS.with_keys({"template": ANYTHING})),
    tolerated_yaml=_TOLERATED_YAML,
)
_SKILL_KEYS = Schema(
    {**STANDARD_SKILL_KEYS, **each(TEXT, "name description")}, "skips this skill", refuses_null=True
)
# Version 2 names a skill after its path, and is the only one to load a skill of one file.
SKILL = Quirks(_SKILL_KEYS._replace(expected=["name"]), tolerated_yaml=_TOLERATED_YAML)
SKILL_OF_ONE_FILE = Quirks(_SKILL_KEYS, tolerated_yaml=_TOLERATED_YAML)
