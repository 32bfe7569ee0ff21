"""Cursor's plugins: their files, and the keys of their manifest and of a marketplace."""

import re
from dataclasses import replace

from harness_lint.harnesses import shared_access
from harness_lint.harnesses.cursor import formats, keys
from harness_lint.harnesses.plugin_format import Part, PluginFormat, is_a_table, marketplace_file
from harness_lint.harnesses.plugin_paths import REFUSES_THE_MARKETPLACE, REFUSES_THE_PLUGIN, PluginPaths
from harness_lint.harnesses.search_path import SearchPath, published
from harness_lint.harnesses.shared import PERSON, shell_variable
from harness_lint.spec.dialects import VariableSyntax
from harness_lint.spec.quirks import Quirks
from harness_lint.spec.schema import (
    ANYTHING,
    LIST,
    TABLE,
    TEXT,
    TEXT_OR_TEXTS,
    TEXTS,
    Schema,
    each,
    either,
    list_of,
    matching,
    table_with,
)
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.values import Table, items

_MANIFEST_PATH = ".cursor-plugin/plugin.json"
_ROOT = "${CURSOR_PLUGIN_ROOT}"
_PATHS = PluginPaths(
    manifests=[_MANIFEST_PATH],
    keys=lambda _: ("skills", "commands", "agents", "rules", "hooks", "mcpServers"),
    takes_globs=True,
    root=re.escape(_ROOT),
)

# The vendor's schemas refuse any other key, but it is not known whether the editor does.
_NAME = matching(
    r"[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?", 'made of lowercase letters, digits, "-" and "."', '"shop"'
)
_MANIFEST_KEYS = Schema(
    {
        "name": _NAME,
        **each(TEXT, "displayName description version publisher homepage repository license logo category"),
        **each(TEXTS, "keywords tags"),
        **each(TEXT_OR_TEXTS, "commands agents skills rules"),
        **each(TABLE, "minClientVersions variables"),
        "author": PERSON,
        "hooks": either(TEXT, TABLE),
        "mcpServers": either(TEXT, TABLE, LIST),
    },
    REFUSES_THE_PLUGIN,
    required=["name"],
)
_ENTRY = Schema(
    {**_MANIFEST_KEYS.keys, "source": ANYTHING._replace(example='"plugins/shop"')},
    required=("name", "source"),
)
_MARKETPLACE_KEYS = Schema(
    {"name": TEXT, "owner": PERSON, "metadata": TABLE, "plugins": list_of(table_with(_ENTRY), "plugins")},
    REFUSES_THE_MARKETPLACE,
    required=("name", "plugins"),
)

_HOOKS = replace(
    formats.HOOK_SECTION,
    dialect=formats.HOOK_SECTION.dialect._replace(
        root_pattern=shell_variable("(?:CURSOR|CLAUDE)_PLUGIN_ROOT"),
        own_variables="(?:CURSOR|CLAUDE)_PROJECT_DIR",
    ),
)
_MCP = replace(
    formats.MCP,
    quirks=keys.MCP._replace(named_paths=_PATHS.in_servers),
    reference="${NAME}",
    references=VariableSyntax(rf"{formats.MCP.references.pattern}|\$\{{(?P<name_>\w+)(?::-[^{{}}]*)?\}}"),
    root_in_servers=_ROOT,
)
_HOOK_FILE = published(
    "hooks/hooks.json",
    replace(formats.HOOKS, sections=[_HOOKS], quirks=Quirks(Schema(each(ANYTHING, "version hooks")))),
)
_MANIFEST = replace(
    _MCP,
    syntax=STRICT_JSON,
    sections=[
        replace(_HOOKS, key="hooks.hooks", may_name_files=True),
        replace(formats.SERVERS, may_name_files=True),
    ],
    sections_are_optional=True,
    quirks=Quirks(_MANIFEST_KEYS, named_paths=_PATHS.in_manifest),
    settings=shared_access.MANIFEST,
)
_MARKETPLACE = marketplace_file(Quirks(_MARKETPLACE_KEYS, named_paths=_PATHS.in_marketplace))


def _reading_of_hooks(path: str, config: Table) -> SearchPath | None:
    """Cursor takes Claude Code's hooks in a project, so it may take them in a plugin too."""
    events = [str(event) for event, _ in items(config.get("hooks"))]
    return None if events and all(event[:1].isupper() for event in events) else _HOOK_FILE


FORMAT = PluginFormat(
    manifests=[published(_MANIFEST_PATH, _MANIFEST)],
    marketplace=published(".cursor-plugin/marketplace.json", _MARKETPLACE),
    paths=_PATHS,
    parts=(
        Part("skills", published("skills/**/<name>/SKILL.md", formats.SKILL)),
        Part("commands", published("commands/<path>.md", formats.COMMAND)),
        Part("agents", published("agents/**/<name>.md", formats.AGENT)),
        Part("rules", published("rules/<path>.mdc", formats.RULE)),
        Part("hooks", _HOOK_FILE, is_a_table, reading=_reading_of_hooks),
        Part("mcpServers", published("mcp.json", _MCP), is_a_table),
    ),
    root=_ROOT,
    hooks_start_in_root=True,
    may_be_one_skill=True,
    other_files=("hooks/", "rules/"),
)
