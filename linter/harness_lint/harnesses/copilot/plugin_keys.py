"""The keys and the paths that GitHub Copilot reads in a plugin and a marketplace."""

from collections.abc import Iterator

from harness_lint.harnesses.plugin_format import follows_the_standard
from harness_lint.harnesses.plugin_paths import (
    CANNOT_INSTALL,
    REFUSES_THE_MARKETPLACE,
    REFUSES_THE_PLUGIN,
    PluginPaths,
)
from harness_lint.harnesses.shared import PERSON
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.quirks import NamedPath, Quirks
from harness_lint.spec.schema import (
    ANYTHING,
    IGNORES_IT,
    TABLE,
    TEXT,
    TEXT_OR_TEXTS,
    TEXTS,
    Schema,
    each,
    either,
    ignoring,
    list_of,
    matching,
    one_of,
    table_with,
    tolerating,
)
from harness_lint.syntax.values import Table

OWN_MANIFESTS = (".plugin/plugin.json", "plugin.json", ".github/plugin/plugin.json")
ROOT_NAMES = "(?:COPILOT_|CLAUDE_)?PLUGIN_ROOT"
SERVERS_PATH = ".mcp.json"
PART_KEYS = ("skills", "commands", "agents", "hooks", "mcpServers", "lspServers")

PATHS = PluginPaths(
    manifests=(*OWN_MANIFESTS, ".claude-plugin/plugin.json"),
    keys=lambda manifest: () if follows_the_standard(manifest) else PART_KEYS,
    inner_paths=["skills.paths.*"],
    on_refusal=CANNOT_INSTALL,
    root=rf"\$\{{{ROOT_NAMES}\}}",
)


def _in_manifest(manifest: Table, found_file: FoundFile) -> Iterator[NamedPath]:
    yield from PATHS.in_manifest(manifest, found_file)
    servers, usual = manifest.get("mcpServers"), found_file.path_match.project + SERVERS_PATH
    is_another = servers and not str(servers).endswith(SERVERS_PATH) and not follows_the_standard(manifest)
    if is_another and found_file.tree.lists(usual):
        refusal = ("takes the place of this key", "move these MCP servers into that file")
        yield NamedPath(("mcpServers",), SERVERS_PATH, usual, "ignores them", refusal=refusal)


_ABOUT = each(ANYTHING, "name description version author homepage repository license keywords category tags")
_PATH_OR_TABLE = either(TEXT._replace(what="a path"), TABLE)._replace(effect=IGNORES_IT)
_STANDARD_MANIFEST = Schema(
    {
        **_ABOUT,
        "name": matching(r"[a-z0-9][a-z0-9.-]*", 'made of lowercase letters, digits, "-" and "."', '"shop"'),
        "extensions": ANYTHING,
    },
    REFUSES_THE_PLUGIN,
    required=["name"],
    ignored=ignoring(PART_KEYS, 'delete it: with this "$schema", each part of a plugin has a fixed place'),
)
MANIFEST = Quirks(
    Schema(
        {
            **_ABOUT,
            "skills": tolerating(TEXT_OR_TEXTS, table_with(Schema({"paths": TEXTS, "exclusive": ANYTHING}))),
            **each(_PATH_OR_TABLE, "hooks mcpServers"),
            **each(ANYTHING, "agents commands lspServers extensions"),
        },
        CANNOT_INSTALL,
    ),
    variant=lambda manifest: _STANDARD_MANIFEST if follows_the_standard(manifest) else None,
    named_paths=_in_manifest,
    rejects_bom=True,
)

_REMOTE = Schema(
    {"source": one_of("github", "url"), **each(ANYTHING, "repo url path ref sha")}, None, ["source"]
)
_ENTRY = Schema(
    {
        **_ABOUT,
        **each(TEXT, "name description version"),
        "source": either(TEXT._replace(what="a path", example='"plugins/shop"'), table_with(_REMOTE)),
        **each(ANYTHING, " ".join(["strict", *PART_KEYS])),
    },
    required=("name", "source"),
)
MARKETPLACE = Quirks(
    Schema(
        {"name": TEXT, "owner": PERSON, "metadata": TABLE, "plugins": list_of(table_with(_ENTRY), "plugins")},
        REFUSES_THE_MARKETPLACE,
        required=("name", "owner", "plugins"),
    ),
    named_paths=PATHS.in_marketplace,
)
