"""The keys that Claude Code reads in a plugin and a marketplace, and what it does about a wrong one."""

from harness_lint.harnesses.claude_code import keys, plugin_paths
from harness_lint.harnesses.plugin_paths import (
    CANNOT_INSTALL,
    REFUSES_THE_MARKETPLACE,
    REFUSES_THE_PLUGIN,
    root_of_sources,
)
from harness_lint.harnesses.shared import PERSON
from harness_lint.spec.key_table import KeyTable
from harness_lint.spec.quirks import Quirks
from harness_lint.spec.schema import (
    ANYTHING,
    BOOLEAN,
    IGNORES_IT,
    LIST,
    TABLE,
    TEXT,
    TEXTS,
    Schema,
    ValueType,
    each,
    either,
    ignoring,
    list_of,
    matching,
    table_of,
    table_with,
    tolerating,
)
from harness_lint.syntax.values import Table


def _paths(what: str, pattern: str, example: str, *, or_table: ValueType | None = None) -> ValueType:
    """Describe a key that takes one path, or a list of them."""
    one = matching(pattern, f'the path of {what}, starting with "./"', f'"{example}"')
    if not or_table:
        return either(one, LIST._replace(members=one))._replace(what=f"{one.what}, or a list of them")
    paths = LIST._replace(members=one if or_table.members else tolerating(one, TABLE))
    return either(one, paths, or_table)._replace(what=f"{one.what}, a list of them, or a table")


_NAME = matching(r"\S+", "a name with no spaces", '"shop-tools"')
_ABOUT = {
    **each(TEXT, "description repository license"),
    "author": PERSON,
    "homepage": matching(r"\w+:.+", "a URL", '"https://example.com"'),
    "keywords": TEXTS._replace(accepts=TEXTS.fits, members=None),
}

_RESERVED = {
    r"(?i)(?:claude|anthropics?|cc[-_]plugin)[-_].*|claude|anthropics?": (
        "rename it: `claude plugin validate` refuses a name that passes for one of Anthropic's own"
    )
}
PLUGIN_TABLE = KeyTable(__package__, "plugin")
_PARTS = {
    "name": _NAME,
    "version": TEXT._replace(example='"1.0.0"'),
    "skills": _paths("a folder", r"\.(?:/.*)?", "./skills"),
    "commands": _paths("a file or a folder", r"\./.*", "./commands", or_table=table_of(TABLE, "commands")),
    "agents": _paths("a Markdown file", r"\./.*\.md", "./agents/reviewer.md"),
    "outputStyles": _paths("a file or a folder", r"\./.*", "./styles"),
    "hooks": _paths("a JSON file", r"\./.*\.json", "./hooks/more.json", or_table=TABLE),
    "mcpServers": _paths(
        "a JSON file", r"\./.*\.(?:json|mcpb|dxt)|https?://.*", "./servers.json", or_table=TABLE
    ),
    "workflows": _paths("a file or a folder", r"\./.*", "./workflows"),
    "types": matching(r"\./.*", 'the path of a file, starting with "./"', '"./types.d.ts"'),
    **each(ANYTHING, "metadata experimental icon"),
}

MANIFEST = Quirks(
    Schema(
        PLUGIN_TABLE.keys_at().with_keys(
            _PARTS
            | {key: kind._replace(effect=IGNORES_IT) for key, kind in _ABOUT.items()}
            | {"name": _NAME._replace(unsupported_values=_RESERVED)}
        ),
        REFUSES_THE_PLUGIN,
        required=["name"],
        refuses_null=True,
    ),
    named_paths=plugin_paths.PATHS.in_manifest,
)

_REMOTE = table_with(
    Schema(
        {"source": TEXT._replace(example='"github"')}
        | each(ANYTHING, "repo url path ref sha sha256 package version registry command"),
        CANNOT_INSTALL,
        required=["source"],
    )
)


def _marketplace(source_pattern: str) -> Schema:
    source = matching(source_pattern, 'a path that starts with "./"', '"./plugins/shop-tools"')
    own = {"source": either(source, _REMOTE), "strict": BOOLEAN, **each(ANYTHING, "category tags")}
    entry = Schema(
        PLUGIN_TABLE.keys_at().with_keys(_PARTS | _ABOUT | own), CANNOT_INSTALL, required=("name", "source")
    )
    return Schema(
        {
            "name": _NAME,
            "owner": PERSON,
            "plugins": list_of(table_with(entry), "plugins")._replace(named_by="name"),
            **each(ANYTHING, "version description metadata renames"),
            **each(ANYTHING, "forceRemoveDeletedPlugins allowCrossMarketplaceDependenciesOn"),
        },
        REFUSES_THE_MARKETPLACE,
        required=("name", "owner", "plugins"),
    )


def _with_bare_sources(marketplace: Table) -> Schema | None:
    return _marketplace(r"[^/:\\][^:\\]*") if root_of_sources(marketplace) else None


MARKETPLACE = Quirks(
    _marketplace(r"\.(?:/.*)?"), variant=_with_bare_sources, named_paths=plugin_paths.in_marketplace
)
HOOKS = Quirks(Schema(each(ANYTHING, "hooks modules")), rejects_bom=True)
MCP = keys.MCP._replace(named_paths=plugin_paths.PATHS.in_servers, rejects_bom=True)
BARE_MCP = MCP._replace(schema=None)

_ONLY_IN_A_PROJECT = ("permissionMode", "hooks", "mcpServers")
AGENT = keys.AGENT._replace(
    schema=keys.AGENT_KEYS._replace(
        keys={key: kind for key, kind in keys.AGENT_KEYS.keys.items() if key not in _ONLY_IN_A_PROJECT}
        | {"name": ANYTHING},
        required=(),
        ignored={
            **keys.AGENT_KEYS.ignored,
            **ignoring(_ONLY_IN_A_PROJECT, "delete it: only an agent in .claude/agents can have it"),
        },
    ),
    unsafe_settings=(),
)
