"""Which files Codex loads from a plugin, and how it reads each."""

from dataclasses import replace

from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.servers import ServerSection
from harness_lint.harnesses import shared_access
from harness_lint.harnesses.codex import formats, keys, plugin_keys
from harness_lint.harnesses.plugin_format import (
    MISNAMED_SKILLS,
    Part,
    PluginFormat,
    has_bare_servers,
    is_a_table,
    marketplace_file,
    without_the_key,
)
from harness_lint.harnesses.search_path import WrongPath, published
from harness_lint.harnesses.shared import shell_variable
from harness_lint.syntax.json_document import STRICT_JSON

_HOOKS = replace(
    formats.HOOKS,
    dialect=formats.HOOKS.dialect._replace(
        root_pattern=shell_variable("(?:CLAUDE_)?PLUGIN_ROOT"), root_is_git_top_level=False
    ),
)
_SERVERS = replace(formats.SERVERS, key="mcpServers", schema=plugin_keys.SERVER)


def _config_with(servers: ServerSection) -> ConfigFile:
    return ConfigFile(
        syntax=STRICT_JSON,
        sections=[servers],
        quirks=plugin_keys.MCP if servers.key else plugin_keys.MCP._replace(schema=None),
        passed_by_name=formats.CONFIG.passed_by_name,
        secret_advice=formats.CONFIG.secret_advice,
    )


_MCP = published(".mcp.json", _config_with(_SERVERS))
_BARE_MCP = published(".mcp.json", _config_with(without_the_key(_SERVERS)))
_HOOK_FILE = published(
    "hooks/hooks.json", ConfigFile(syntax=STRICT_JSON, sections=[_HOOKS], quirks=keys.HOOKS)
)
_MANIFEST = replace(
    _config_with(_SERVERS),
    sections=[
        replace(_HOOKS, key="hooks.hooks", may_name_files=True),
        replace(_SERVERS, may_name_files=True),
    ],
    sections_are_optional=True,
    quirks=plugin_keys.MANIFEST,
    settings=shared_access.MANIFEST,
)
_MARKETPLACE = marketplace_file(plugin_keys.MARKETPLACE)

FORMAT = PluginFormat(
    manifests=[published(plugin_keys.MANIFEST_PATH, _MANIFEST)],
    marketplace=published(".agents/plugins/marketplace.json", _MARKETPLACE),
    paths=plugin_keys.PATHS,
    parts=(
        Part("skills", published("skills/**/<name>/SKILL.md", formats.SKILL)),
        Part("hooks", _HOOK_FILE, is_a_table),
        Part(
            "mcpServers",
            _MCP,
            is_a_table,
            reading=lambda _, mcp: _BARE_MCP if has_bare_servers(mcp) else _MCP,
        ),
    ),
    root="${PLUGIN_ROOT}",
    wrong_paths=(*MISNAMED_SKILLS, WrongPath("hooks.json", _HOOK_FILE.location.pattern)),
    other_files=("commands/", "hooks/", ".app.json"),
    other_code=[".app.json"],
)
