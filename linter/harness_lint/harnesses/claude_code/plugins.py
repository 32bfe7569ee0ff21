"""Which folders are Claude Code's plugins, and which files it loads from each."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from harness_lint.formats.servers import looks_like_a_server
from harness_lint.harnesses.claude_code import formats, plugin_formats, plugin_paths
from harness_lint.harnesses.search_path import Plugin, PluginFile, PluginFormat, SearchPath, WrongPath
from harness_lint.harnesses.shared import misnamed_skills
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.path_pattern import PathMatch
from harness_lint.syntax.document import Document
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.values import Table
from harness_lint.tree.tree import Tree

_BY_KEY = {
    "skills": plugin_formats.SKILLS,
    "commands": plugin_formats.COMMANDS,
    "agents": plugin_formats.AGENTS,
    "hooks": plugin_formats.HOOK_FILE,
    "mcpServers": plugin_formats.MCP,
}
_SKILL_FILE = "SKILL.md"
_REPLACING = ("commands", "agents")
"""The manifest's keys whose paths replace the default folder. Other keys add to theirs."""


def _find(found_files: Iterable[FoundFile], tree: Tree) -> Iterator[Plugin]:
    """A folder is a plugin if it has a manifest, or if a marketplace lists it."""
    manifests: dict[str, Table] = {}
    entries: dict[str, list[Table]] = {}
    for found_file in found_files:
        table = _value_of(found_file.path, tree)
        if found_file.path.endswith(plugin_paths.MANIFEST):
            manifests[found_file.path_match.project] = table
            continue
        for entry, source in plugin_paths.entries_of(table, found_file.path_match.project):
            if not source.escapes:
                entries.setdefault(source.folder, []).append(entry)
    for root in sorted({*manifests, *entries}):
        yield Plugin(root, _files_of(root, manifests.get(root, {}), entries.get(root, []), tree))


def _files_of(root: str, manifest: Table, entries: list[Table], tree: Tree) -> Iterator[PluginFile]:
    for key, path in _components(root, manifest, entries):
        if key == "skills":
            yield from _skills(root, path, tree)
        elif key in _REPLACING:
            yield from _markdown(_BY_KEY[key], root, path, tree)
        elif path.endswith(".json") and (search_path := _reading_of(key, path, tree)):
            yield search_path, path, PathMatch.of_file(path, root)
    if "skills" not in manifest and not tree.has_folder(f"{root}{_usual_path('skills')}/"):
        yield _skill(root, root + _SKILL_FILE)


def _components(root: str, manifest: Table, entries: list[Table]) -> list[tuple[str, str]]:
    """Yield the key and the path of each file or folder to load, the default ones first."""
    given = {key for key, _ in plugin_paths.components_of(manifest, root)}
    replaced = [key for key in _REPLACING if key in given or manifest.get(key) == []]
    usual = [(key, root + _usual_path(key)) for key in _BY_KEY if key not in replaced]
    named = (pair for table in (manifest, *entries) for pair in plugin_paths.components_of(table, root))
    inside = [(key, each.path) for key, each in named if key in _BY_KEY and not each.escapes]
    return list(dict.fromkeys([*usual, *inside]))


def _usual_path(key: str) -> str:
    return re.sub(r"/[<*].*", "", _BY_KEY[key].location.pattern)


def _skills(root: str, path: str, tree: Tree) -> Iterator[PluginFile]:
    """Yield the skill that the folder is, or the skills that it holds."""
    folder = plugin_paths.as_folder(path)
    for each in tree.under(folder):
        if posixpath.basename(each) == _SKILL_FILE and each.count("/", len(folder)) <= 1:
            yield _skill(root, each)


def _skill(root: str, path: str) -> PluginFile:
    """Return one skill. At the repository's root it has no folder of its own, and so no supporting files."""
    folder = PathMatch.of_file(posixpath.dirname(path), root)
    path_match = folder._replace(after=f"/{_SKILL_FILE}") if folder.name else PathMatch.of_file(path, root)
    return plugin_formats.SKILLS, path, path_match


def _markdown(search_path: SearchPath, root: str, path: str, tree: Tree) -> Iterator[PluginFile]:
    folder = plugin_paths.as_folder(path)
    for each in [path] if tree.lists(path) and path.endswith(".md") else tree.under(folder):
        if each.endswith(".md"):
            before = (
                folder
                if each != path and search_path.location.nests
                else PathMatch.of_file(each, root).before
            )
            yield search_path, each, PathMatch(root, before, each[len(before) : -len(".md")], ".md")


def _reading_of(key: str, path: str, tree: Tree) -> SearchPath | None:
    """Return how the plugin reads a path.

    None for a `.mcp.json` that the repository's own sessions load too.
    """
    if key != plugin_formats.SERVERS.key:
        return _BY_KEY[key]
    config = _value_of(path, tree)
    if key not in config and any(map(looks_like_a_server, config.values())):
        return plugin_formats.BARE_MCP
    return None if path == formats.MCP_PATH else plugin_formats.MCP


def _value_of(path: str, tree: Tree) -> Table:
    source = tree.get(path)
    document = source and source.parse(STRICT_JSON)
    return document.value if isinstance(document, Document) else {}


def _unlisted(key: str) -> WrongPath:
    pattern = _BY_KEY[key].location.pattern
    return WrongPath(
        pattern, pattern, advice=f'list it under "{key}" in the manifest, if it is meant to load'
    )


BESIDE_THE_MANIFEST = (
    *(
        WrongPath(f".claude-plugin/{each.location.pattern}", each.location.pattern)
        for each in _BY_KEY.values()
    ),
    WrongPath(".claude-plugin/hooks.json", plugin_formats.HOOK_FILE.location.pattern),
)

FORMAT = PluginFormat(
    search_paths=tuple(_BY_KEY.values()),
    wrong_paths=(
        *misnamed_skills("skills"),
        WrongPath("skills/*/**/<name>/SKILL.md", plugin_formats.SKILLS.location.pattern),
        *map(_unlisted, _REPLACING),
    ),
    root=plugin_paths.ROOT,
    usual_files=("skills/", r"SKILL\.md$", r"(agents|commands)/.*\.md$", r"hooks/[^/]+\.(json|sh|py)$"),
    find=_find,
)
