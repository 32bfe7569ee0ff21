"""How Claude Code reads each kind of file in a plugin."""

from dataclasses import replace

from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.servers import ServerSection
from harness_lint.harnesses import shared_access
from harness_lint.harnesses.claude_code import formats, keys, plugin_keys, plugin_paths
from harness_lint.harnesses.plugin_format import marketplace_file, without_the_key
from harness_lint.harnesses.search_path import SearchPath
from harness_lint.harnesses.shared import shell_variable
from harness_lint.syntax.json_document import STRICT_JSON


def _in_a_plugin(hooks: HookSection) -> HookSection:
    dialect = hooks.dialect._replace(
        root_pattern=shell_variable("CLAUDE_PLUGIN_ROOT"),
        own_variables=f"CLAUDE_PROJECT_DIR|{formats.OWN_VARIABLES}",
    )
    return replace(hooks, dialect=dialect)


def _config_with(servers: ServerSection) -> ConfigFile:
    return replace(
        formats.config_with(servers),
        quirks=plugin_keys.MCP if servers.key else plugin_keys.BARE_MCP,
        root_in_servers=plugin_paths.ROOT,
    )


_HOOKS = _in_a_plugin(formats.HOOKS)
# Claude Code puts the plugin's name before each server's name, so no name is reserved.
SERVERS = replace(formats.SERVERS, refused_names="(?!)", may_be_bare=lambda found_file: False)
_BARE_SERVERS = without_the_key(SERVERS)

SKILLS = SearchPath(
    "skills/<name>/SKILL.md",
    replace(formats.SKILL, sections=[_HOOKS], quirks=keys.COMMAND),
    published=True,
)
COMMANDS = SearchPath("commands/<path>.md", replace(formats.COMMAND, sections=[_HOOKS]), published=True)
AGENTS = SearchPath(
    "agents/**/<name>.md", replace(formats.AGENT, sections=(), quirks=plugin_keys.AGENT), published=True
)
HOOK_FILE = SearchPath(
    "hooks/hooks.json",
    ConfigFile(syntax=STRICT_JSON, sections=[_HOOKS], quirks=plugin_keys.HOOKS),
    published=True,
)
MCP = SearchPath(formats.MCP_PATH, _config_with(SERVERS), published=True)
BARE_MCP = SearchPath(formats.MCP_PATH, _config_with(_BARE_SERVERS), published=True)

MANIFEST = SearchPath(
    plugin_paths.MANIFEST,
    replace(
        _config_with(SERVERS),
        sections=[replace(each, may_name_files=True) for each in (_HOOKS, SERVERS)],
        sections_are_optional=True,
        quirks=plugin_keys.MANIFEST,
        settings=shared_access.MANIFEST,
    ),
    published=True,
)
MARKETPLACE = SearchPath(
    ".claude-plugin/marketplace.json",
    marketplace_file(plugin_keys.MARKETPLACE),
    published=True,
)
