"""The keys and the paths that Codex reads in a plugin and a marketplace."""

import posixpath
import re
from collections.abc import Iterator

from harness_lint.harnesses.codex import keys
from harness_lint.harnesses.plugin_format import follows_the_standard
from harness_lint.harnesses.plugin_paths import (
    CANNOT_INSTALL,
    CANNOT_START,
    REFUSES_THE_MARKETPLACE,
    SCRIPT,
    PluginPaths,
    Refusal,
    RelativePath,
    table_at,
)
from harness_lint.harnesses.shared import OTHER_NAMES_FOR_SERVERS
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.quirks import NamedPath, Quirks
from harness_lint.spec.schema import (
    ANYTHING,
    IGNORES_IT,
    LIST,
    TABLE,
    TEXT,
    TEXTS,
    Schema,
    each,
    either,
    list_of,
    matching,
    one_of,
    table_with,
    tolerating,
)
from harness_lint.syntax.values import Table, items, lookup, select_strings
from harness_lint.tree.tree import Tree

MANIFEST_PATH = ".codex-plugin/plugin.json"
_PATH = r"\./(?!(?:.*/)?\.\.(?:/|\Z)).+"
_SOURCE = r"\.(?:/.*)?"


def _source_of(entry: Table, marketplace: Table) -> RelativePath | None:
    at = ("source", "path") if lookup(entry, ("source", "source")) == "local" else ("source",)
    name = lookup(entry, at)
    return RelativePath(at, name, "") if isinstance(name, str) and re.fullmatch(_SOURCE, name) else None


PATHS = PluginPaths(
    manifests=(MANIFEST_PATH, ".claude-plugin/plugin.json", ".cursor-plugin/plugin.json"),
    keys=lambda _: ("skills", "hooks", "mcpServers", "apps"),
    pattern=_PATH,
    source_of=_source_of,
)


def _in_manifest(manifest: Table, found_file: FoundFile) -> Iterator[NamedPath]:
    yield from PATHS.in_manifest(manifest, found_file)
    yield from _relative_scripts({"mcpServers": manifest.get("mcpServers")}, found_file)


def _relative_scripts(config: Table, found_file: FoundFile) -> Iterator[NamedPath]:
    """Yield each server's script. A server starts in the user's project, unless it has a `cwd`."""
    outer = ("mcpServers",) if "mcpServers" in config else ()
    for name, server in items(lookup(config, outer)):
        folder = lookup(server, ["cwd"])
        for at, word in (*select_strings(server, "command"), *select_strings(server, "args")[:1]):
            path = posixpath.normpath(posixpath.join(found_file.path_match.project, str(folder or ""), word))
            named = NamedPath((*outer, name, *at), word, path, CANNOT_START, may_be_built=True)
            if not (SCRIPT.fullmatch(word) and re.fullmatch(r"(?:\./)?\w[\w./-]*/.*|\./[\w.-]+", word)):
                continue
            if folder in (".", "./"):
                yield named
            elif folder is None and found_file.path_match.project and found_file.tree.lists(path):
                yield named._replace(
                    refusal=("starts from the user's project", 'add "cwd": "." to the server')
                )


def _in_marketplace(marketplace: Table, found_file: FoundFile) -> Iterator[NamedPath]:
    yield from PATHS.in_marketplace(marketplace, found_file)
    for entry, source in PATHS.plugins_in(marketplace, found_file):
        if refusal := _refusal_of(entry, source.folder, found_file.tree):
            yield NamedPath(source.keys, source.name, source.path, CANNOT_INSTALL, refusal=refusal)


def _refusal_of(entry: Table, root: str, tree: Tree) -> Refusal | None:
    if follows_the_standard(table_at(root + "plugin.json", tree)):
        return None
    if not (path := PATHS.manifest_in(root, tree)):
        return "has no manifest", f"add {MANIFEST_PATH} to it"
    name = table_at(path, tree).get("name")
    is_another = name and isinstance(name, str) and name != entry.get("name", name)
    return (
        ('is a plugin with another "name"', "give the entry the name in the manifest") if is_another else None
    )


_ONE_PATH = matching(_PATH, 'a path that starts with "./" and stays inside the plugin', '"./folder"')
_HOOKS = table_with(
    Schema(each(ANYTHING, "hooks description"), "drops these hooks", is_strict=True), '{"hooks": {...}}'
)
_INTERFACE = {
    **each(TEXT, "displayName shortDescription longDescription developerName category brandColor"),
    **each(TEXT, "websiteURL privacyPolicyURL termsOfServiceURL composerIcon logo"),
    **each(TEXTS, "capabilities screenshots"),
    **each(ANYTHING, "defaultPrompt websiteUrl privacyPolicyUrl termsOfServiceUrl logoDark"),
}
_IGNORED_IF_WRONG = {
    "skills": tolerating(_ONE_PATH, LIST._replace(members=_ONE_PATH._replace(effect=IGNORES_IT))),
    "hooks": tolerating(_ONE_PATH, _HOOKS, LIST._replace(members=tolerating(_ONE_PATH, _HOOKS))),
    "mcpServers": either(_ONE_PATH, TABLE),
}
MANIFEST = Quirks(
    Schema(
        {
            **each(TEXT, "name description apps"),
            "version": matching(r"[\w.+-]*", 'a string of letters, digits and ".+_-"', '"1.0.0"'),
            "keywords": TEXTS,
            "interface": table_with(Schema(_INTERFACE)),
            **{key: kind._replace(effect=IGNORES_IT) for key, kind in _IGNORED_IF_WRONG.items()},
            **each(ANYTHING, "author homepage repository license"),
        },
        CANNOT_INSTALL,
        expected=["name"],
    ),
    named_paths=_in_manifest,
    rejects_bom=True,
)

_LEAVES_IT_OUT = "leaves this plugin out of its list"
_FOLDER = matching(_SOURCE, 'a path that starts with "./"', '"./plugins/shop-tools"')
_LOCAL = Schema(
    {"source": TEXT, "path": _FOLDER}, _LEAVES_IT_OUT, ("source", "path"), when={"source": "local"}
)
_REMOTE = Schema(
    {
        "source": TEXT._replace(example='"local"'),
        **each(ANYTHING, "url path ref sha package version registry"),
    },
    _LEAVES_IT_OUT,
    ["source"],
)
_POLICY = {
    "installation": one_of("AVAILABLE", "INSTALLED_BY_DEFAULT", "NOT_AVAILABLE"),
    "authentication": one_of("ON_INSTALL", "ON_USE"),
    "products": ANYTHING,
}
_ENTRY = Schema(
    {
        **each(TEXT, "name category"),
        "source": tolerating(_FOLDER, table_with(_LOCAL), table_with(_REMOTE))._replace(
            effect=_LEAVES_IT_OUT
        ),
        "policy": table_with(Schema(_POLICY)),
        **each(ANYTHING, "description version interface"),
    },
    required=("name", "source"),
)
MARKETPLACE = Quirks(
    Schema(
        {
            "name": matching("[A-Za-z0-9_-]+", 'made of letters, digits, "_" and "-"', '"team"'),
            "plugins": list_of(table_with(_ENTRY), "plugins"),
            "interface": TABLE,
        },
        REFUSES_THE_MARKETPLACE,
        required=("name", "plugins"),
    ),
    named_paths=_in_marketplace,
    rejects_bom=True,
)

SERVER = keys.SERVER._replace(
    keys=keys.SERVER_KEYS.with_keys(each(ANYTHING, "type oauth")), on_error="skips this server"
)
MCP = Quirks(
    Schema(
        {"mcpServers": TABLE},
        "loads no MCP server from this file",
        renames=dict.fromkeys(OTHER_NAMES_FOR_SERVERS, "mcpServers"),
    ),
    named_paths=_relative_scripts,
    rejects_bom=True,
)
