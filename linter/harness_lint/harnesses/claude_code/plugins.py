"""Which files Claude Code loads from a plugin."""

from harness_lint.harnesses.claude_code import formats, plugin_formats, plugin_paths
from harness_lint.harnesses.plugin_format import Part, PluginFormat, has_bare_servers, is_an_empty_list
from harness_lint.harnesses.search_path import SearchPath, WrongPath
from harness_lint.harnesses.shared import misnamed_skills
from harness_lint.syntax.values import Table


def _reading_of_servers(path: str, config: Table) -> SearchPath | None:
    """Return None for a `.mcp.json` that the repository's own sessions load too."""
    if has_bare_servers(config):
        return plugin_formats.BARE_MCP
    return None if path == formats.MCP_PATH else plugin_formats.MCP


def _unlisted(part: Part) -> WrongPath:
    pattern = part.search_path.location.pattern
    advice = f'list it under "{part.key}" in the manifest, if it is meant to load'
    return WrongPath(pattern, pattern, advice=advice)


_PARTS = (
    Part("skills", plugin_formats.SKILLS, adds=True),
    Part("commands", plugin_formats.COMMANDS, is_an_empty_list),
    Part("agents", plugin_formats.AGENTS, is_an_empty_list),
    Part("hooks", plugin_formats.HOOK_FILE, adds=True),
    Part("mcpServers", plugin_formats.MCP, adds=True, reading=_reading_of_servers),
)
FORMAT = PluginFormat(
    manifests=[plugin_formats.MANIFEST],
    marketplace=plugin_formats.MARKETPLACE,
    paths=plugin_paths.PATHS,
    parts=_PARTS,
    root=plugin_paths.ROOT,
    name_of_server="plugin_PLUGIN_SERVER",
    entries_add_parts=True,
    may_be_one_skill=True,
    wrong_paths=(
        *misnamed_skills("skills"),
        WrongPath("skills/*/**/<name>/SKILL.md", plugin_formats.SKILLS.location.pattern),
        *(_unlisted(part) for part in _PARTS if not part.adds),
    ),
    other_files=("hooks/", "monitors/", "output-styles/", ".lsp.json", "settings.json"),
    other_code=("bin/", "monitors/", ".lsp.json", "settings.json"),
    needs_no_manifest=True,
)
BESIDE_THE_MANIFEST = (
    *FORMAT.beside_the_manifest,
    WrongPath(".claude-plugin/hooks.json", plugin_formats.HOOK_FILE.location.pattern),
)
