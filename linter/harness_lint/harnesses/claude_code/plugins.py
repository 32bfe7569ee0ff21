"""Claude Code's plugins: how their files are read, and which files those are."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from harness_lint.harnesses.claude_code import places, plugin_keys, plugin_paths
from harness_lint.harnesses.harness import Lookup, Plugin, PluginFormat, Stray
from harness_lint.harnesses.shared import misnamed_skills
from harness_lint.primitives.config_file import ConfigFile
from harness_lint.primitives.exchange import Site
from harness_lint.primitives.files import Files
from harness_lint.primitives.hooks import HookSection
from harness_lint.primitives.located import Use
from harness_lint.primitives.location import Spot
from harness_lint.primitives.servers import ServerSection, looks_like_a_server
from harness_lint.syntax.document import Document
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.values import Table


def _in_a_plugin(hooks: HookSection) -> HookSection:
    spelling = hooks.spelling._replace(
        root_pattern=r"\$CLAUDE_PLUGIN_ROOT\b|\$\{CLAUDE_PLUGIN_ROOT(?::-[^{}]*)?\}",
        own_variables=f"CLAUDE_PROJECT_DIR|{places.OWN_VARIABLES}",
    )
    return replace(hooks, spelling=spelling)


def _config_with(servers: ServerSection) -> ConfigFile:
    start = "".join(f"{key}." for key in servers.keys)
    return replace(
        places.MCP,
        sections=[servers],
        pitfalls=plugin_keys.MCP if servers.key else plugin_keys.BARE_MCP,
        readings={f"{start}*.headersHelper": Use.SCRIPT},
        expanded=[f"{start}*.{key}" for key in places.EXPANDED_IN_A_SERVER],
        root_in_servers=plugin_paths.ROOT,
    )


_HOOKS = _in_a_plugin(places.HOOKS)
_HOOKS_OF_A_SKILL = _in_a_plugin(places.HOOKS_OF_A_SKILL)
# The plugin's name goes before that of each server, so none is reserved.
_SERVERS = replace(places.SERVERS, refused_names="(?!)", may_be_bare=lambda site: False)
_BARE_SERVERS = replace(_SERVERS, key="", is_entry=lambda table, key: isinstance(table[key], dict))

_SKILLS = Lookup(
    "skills/<name>/SKILL.md", replace(places.SKILL, sections=[_HOOKS_OF_A_SKILL]), published=True
)
_COMMANDS = Lookup(
    "commands/<path>.md", replace(places.COMMAND, sections=[_HOOKS_OF_A_SKILL]), published=True
)
_AGENTS = Lookup(
    "agents/**/<name>.md", replace(places.AGENT, sections=(), pitfalls=plugin_keys.AGENT), published=True
)
_HOOK_FILE = Lookup(
    "hooks/hooks.json",
    ConfigFile(syntax=STRICT_JSON, sections=[_HOOKS], pitfalls=plugin_keys.HOOKS),
    published=True,
)
_MCP = Lookup(places.MCP_PATH, _config_with(_SERVERS), published=True)
_BARE_MCP = Lookup(places.MCP_PATH, _config_with(_BARE_SERVERS), published=True)

MANIFEST = Lookup(
    plugin_paths.MANIFEST,
    replace(
        _config_with(_SERVERS),
        sections=[replace(each, may_name_files=True) for each in (_HOOKS, _SERVERS)],
        sections_are_optional=True,
        pitfalls=plugin_keys.MANIFEST,
    ),
    published=True,
)
MARKETPLACE = Lookup(
    ".claude-plugin/marketplace.json",
    ConfigFile(syntax=STRICT_JSON, sections_are_optional=True, pitfalls=plugin_keys.MARKETPLACE),
    published=True,
)

_BY_KEY = {
    "skills": _SKILLS,
    "commands": _COMMANDS,
    "agents": _AGENTS,
    "hooks": _HOOK_FILE,
    "mcpServers": _MCP,
}
_SKILL_FILE = "SKILL.md"
_REPLACING = ("commands", "agents")
"""The manifest's keys that take the place of the usual folder. The others add to theirs."""


def _find(sites: Iterable[Site]) -> Iterator[Plugin]:
    """A folder is a plugin if it has a manifest, or if a marketplace lists it."""
    manifests: dict[str, Table] = {}
    entries: dict[str, list[Table]] = {}
    files: dict[str, Files] = {}
    for site in sites:
        table = _value_of(site.path, site.files)
        if MANIFEST.location.match(site.path):
            manifests[site.spot.project], files[site.spot.project] = table, site.files
            continue
        for entry, source in plugin_paths.entries_of(table, site.spot.project):
            if not source.escapes:
                entries.setdefault(source.folder, []).append(entry)
                files[source.folder] = site.files
    for root in sorted(files):
        yield Plugin(root, _files_of(root, manifests.get(root, {}), entries.get(root, []), files[root]))


def _files_of(
    root: str, manifest: Table, entries: list[Table], files: Files
) -> Iterator[tuple[Lookup, str, Spot]]:
    usual = {
        key: root + re.sub(r"/[<*].*", "", lookup.location.pattern)
        for key, lookup in _BY_KEY.items()
        if key not in _REPLACING or key not in manifest
    }
    named = (pair for table in (manifest, *entries) for pair in plugin_paths.components_of(table, root))
    inside = [(key, each.path) for key, each in named if key in _BY_KEY and not each.escapes]
    for key, path in dict.fromkeys([*usual.items(), *inside]):
        if key == "skills":
            yield from _skills(root, path, files)
        elif key in _REPLACING:
            yield from _markdown(_BY_KEY[key], root, path, files)
        elif path.endswith(".json") and (
            lookup := _servers(path, files) if key == "mcpServers" else _HOOK_FILE
        ):
            yield lookup, path, Spot.of_file(path, root)
    if "skills" not in manifest and not files.has_folder(usual["skills"] + "/"):
        yield _skill(root, root + _SKILL_FILE)


def _skills(root: str, path: str, files: Files) -> Iterator[tuple[Lookup, str, Spot]]:
    """The folder is a skill, or holds some."""
    folder = "" if path == "." else path + "/"
    for each in files.under(folder):
        if posixpath.basename(each) == _SKILL_FILE and each.count("/", len(folder)) <= 1:
            yield _skill(root, each)


def _skill(root: str, path: str) -> tuple[Lookup, str, Spot]:
    """At the top of the repository it has no folder of its own, and so no supporting files."""
    folder = Spot.of_file(posixpath.dirname(path), root)
    return (
        _SKILLS,
        path,
        folder._replace(after=f"/{_SKILL_FILE}") if folder.name else Spot.of_file(path, root),
    )


def _markdown(lookup: Lookup, root: str, path: str, files: Files) -> Iterator[tuple[Lookup, str, Spot]]:
    folder = "" if path == "." else path + "/"
    for each in [path] if files.lists(path) and path.endswith(".md") else files.under(folder):
        if each.endswith(".md"):
            before = folder if each != path and lookup.location.nests else Spot.of_file(each, root).before
            yield lookup, each, Spot(root, before, each[len(before) : -len(".md")], ".md")


def _servers(path: str, files: Files) -> Lookup | None:
    """None for a file that the repository's own sessions load too."""
    config = _value_of(path, files)
    if _SERVERS.key not in config and any(map(looks_like_a_server, config.values())):
        return _BARE_MCP
    return None if path == places.MCP_PATH else _MCP


def _value_of(path: str, files: Files) -> Table:
    source = files.get(path)
    document = source and source.parse(STRICT_JSON)
    return document.value if isinstance(document, Document) else {}


_USUAL = [lookup.location.pattern for lookup in (_SKILLS, _COMMANDS, _AGENTS, _HOOK_FILE)]

BESIDE_THE_MANIFEST = (
    *(Stray(f".claude-plugin/{pattern}", pattern) for pattern in (*_USUAL, places.MCP_PATH)),
    Stray(".claude-plugin/hooks.json", _HOOK_FILE.location.pattern),
)

FORMAT = PluginFormat(
    lookups=tuple(_BY_KEY.values()),
    strays=(
        *misnamed_skills("skills"),
        Stray("skills/*/**/<name>/SKILL.md", _SKILLS.location.pattern),
        *(
            Stray(pattern, pattern, advice=f'list it under "{key}" in the manifest, if it is meant to load')
            for key in _REPLACING
            for pattern in [_BY_KEY[key].location.pattern]
        ),
    ),
    root=plugin_paths.ROOT,
    find=_find,
)
