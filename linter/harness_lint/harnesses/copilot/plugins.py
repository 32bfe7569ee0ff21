"""Which files GitHub Copilot loads from a plugin, and how it reads each."""

import posixpath
from dataclasses import replace

from harness_lint.harnesses import shared_access
from harness_lint.harnesses.copilot import formats, keys, plugin_keys
from harness_lint.harnesses.plugin_format import (
    Part,
    PluginFormat,
    follows_the_standard,
    has_bare_servers,
    is_a_table,
    is_an_empty_list,
    marketplace_file,
    without_the_key,
)
from harness_lint.harnesses.plugin_paths import as_folder, table_at
from harness_lint.harnesses.search_path import published
from harness_lint.harnesses.shared import shell_variable
from harness_lint.tree.tree import Tree

_ROOT = "${PLUGIN_ROOT}"
_OWN_FOLDER = "com.github.copilot"


def _is_a_manifest(path: str, tree: Tree) -> bool:
    """Many programs have a `plugin.json`. This one has parts for an agent, and is in no tool's own folder."""
    root, manifest = as_folder(posixpath.dirname(path) or "."), table_at(path, tree)
    if "/." in "/" + root:
        return False
    names_a_part = not manifest.keys().isdisjoint(("skills", "agents", "mcpServers"))
    parts = (*tree.under(root + "skills/"), *tree.under(root + "agents/"))
    has_a_part = any(each.endswith(("/SKILL.md", ".agent.md")) for each in parts)
    return follows_the_standard(manifest) or names_a_part or has_a_part


_HOOKS = replace(
    formats.HOOK_SECTION,
    dialect=formats.HOOK_SECTION.dialect._replace(
        root_pattern=shell_variable(plugin_keys.ROOT_NAMES), own_variables=formats.ROOT_NAMES
    ),
)
_HOOK_FILE = replace(formats.HOOKS, sections=[_HOOKS])
_SERVERS = replace(formats.SERVERS, may_be_bare=lambda found_file: False)
_MCP_FILE = replace(
    formats.MCP,
    sections=[_SERVERS],
    quirks=keys.MCP._replace(named_paths=plugin_keys.PATHS.in_servers),
    root_in_servers=_ROOT,
)
_MCP = published(plugin_keys.SERVERS_PATH, _MCP_FILE)
_BARE_MCP = published(
    plugin_keys.SERVERS_PATH,
    replace(
        _MCP_FILE,
        sections=[without_the_key(_SERVERS)],
        quirks=_MCP_FILE.quirks._replace(schema=None),
        expanded=["*"],
    ),
)
_MANIFEST = replace(
    _MCP_FILE,
    sections=[replace(each, may_name_files=True) for each in (_HOOKS, _SERVERS)],
    sections_are_optional=True,
    quirks=plugin_keys.MANIFEST,
    settings=shared_access.MANIFEST,
)
_MARKETPLACE = marketplace_file(plugin_keys.MARKETPLACE)
_SKILLS = published("skills/**/<name>/SKILL.md", formats.SKILL)

FORMAT = PluginFormat(
    manifests=[
        published(".plugin/plugin.json", _MANIFEST),
        published(".github/plugin/plugin.json", _MANIFEST),
        published("plugin.json", _MANIFEST, only_if=_is_a_manifest),
    ],
    marketplace=published(".github/plugin/marketplace.json", _MARKETPLACE),
    paths=plugin_keys.PATHS,
    parts=(
        Part("skills", _SKILLS, is_an_empty_list),
        Part("commands", published("commands/<name>.md", formats.COMMAND_OF_CLAUDE_CODE), is_an_empty_list),
        Part("agents", published("agents/<name>.md", formats.AGENT), is_an_empty_list),
        Part("hooks", published("hooks.json", _HOOK_FILE), is_a_table),
        Part("hooks", published("hooks/hooks.json", _HOOK_FILE), is_a_table, hidden_by="hooks.json"),
        Part(
            "mcpServers", _MCP, adds=True, reading=lambda _, mcp: _BARE_MCP if has_bare_servers(mcp) else _MCP
        ),
    ),
    standard_parts=(
        Part("skills", _SKILLS),
        Part("agents", published(f"{_OWN_FOLDER}/agents/<name>.md", formats.AGENT)),
        Part("hooks", published(f"{_OWN_FOLDER}/hooks/hooks.json", _HOOK_FILE)),
        Part("mcpServers", published("mcp.json", _MCP_FILE)),
    ),
    root=_ROOT,
    hooks_start_in_root=True,
    may_be_one_skill=True,
    other_files=("hooks/", "lsp.json", f"{_OWN_FOLDER}/"),
    other_code=["lsp.json"],
)
