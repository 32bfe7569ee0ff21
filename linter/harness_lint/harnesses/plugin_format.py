"""Which folders are a harness's plugins, and which files it loads from each."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.servers import ServerSection, looks_like_a_server
from harness_lint.harnesses import shared_access
from harness_lint.harnesses.plugin_paths import PluginPaths, RelativePath, as_folder, table_at
from harness_lint.harnesses.search_path import SearchPath, WrongPath
from harness_lint.harnesses.shared import SKILL_FILE, misnamed_skills
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.path_pattern import PathMatch
from harness_lint.spec.quirks import Quirks
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.values import Table
from harness_lint.tree.tree import Tree

PluginFile: TypeAlias = tuple[SearchPath, str, PathMatch]
"""A file's location, its path, and that path split by the location's pattern."""
Reading: TypeAlias = Callable[[str, Table], SearchPath | None]
"""Chooses how a JSON file is read, given its path and its content. With None, it is left out."""

MISNAMED_SKILLS = tuple(misnamed_skills("skills", may_hold_pages=True))


class Plugin(NamedTuple):
    root: str
    """The plugin's folder: "" for the root, otherwise such as "plugins/shop/"."""
    files: Iterable[PluginFile]


class Part(NamedTuple):
    """One kind of file in a plugin, such as its skills."""

    key: str
    """The manifest's key that names other places for them."""
    search_path: SearchPath
    """Their format, and their usual place in a plugin's folder."""
    is_replaced: Callable[[object], bool] = lambda value: False
    """Whether the key's value hides the usual place, even if it names no path."""
    adds: bool = False
    """Whether the paths under the key add to the usual place. Otherwise they replace it."""
    reading: Reading | None = None
    hidden_by: str = ""
    """A path in the plugin beside which the usual place is not read."""

    @property
    def usual_path(self) -> str:
        return self.search_path.location.literal_start.removesuffix("/")


@dataclass(kw_only=True, eq=False, repr=False)
class PluginFormat:
    """How a harness finds the plugins that a repository publishes for it."""

    manifests: Sequence[SearchPath]
    marketplace: SearchPath | None = None
    paths: PluginPaths
    parts: Sequence[Part]
    standard_parts: Sequence[Part] = ()
    """The parts of a plugin whose manifest follows the Agent Plugins standard, if the harness reads those."""
    root: str
    """How a hook refers to the plugin's folder, such as "${CLAUDE_PLUGIN_ROOT}"."""
    hooks_start_in_root: bool = False
    """Whether a hook's relative path starts from the plugin's folder, and not from the user's project."""
    name_of_server: str = "SERVER"
    """What a plugin's MCP server is called in the names of its tools, such as "plugin_PLUGIN_SERVER"."""
    entries_add_parts: bool = False
    """Whether a marketplace's entry may have the manifest's keys."""
    may_be_one_skill: bool = False
    """Whether a `SKILL.md` in the plugin's own folder is its skill, if it has no others."""
    wrong_paths: Sequence[WrongPath] = MISNAMED_SKILLS
    """The wrong paths, relative to a plugin's folder."""
    other_files: Sequence[str] = ()
    """The starts of the paths in a plugin that the harness reads too, and that we only search."""
    other_code: Sequence[str] = ()
    """The starts of the paths in a plugin that run code or allow something, and that we do not parse."""
    needs_no_manifest: bool = False
    """Whether the harness can install a folder that has no manifest."""

    @property
    def locations(self) -> list[SearchPath]:
        """Where the harness looks for plugins and marketplaces."""
        return [*self.manifests, *filter(None, [self.marketplace])]

    @property
    def search_paths(self) -> list[SearchPath]:
        """The usual locations, relative to a plugin's folder."""
        return list(dict.fromkeys(part.search_path for part in (*self.parts, *self.standard_parts)))

    @property
    def beside_the_manifest(self) -> list[WrongPath]:
        """The usual locations, but wrongly in the manifest's folder."""
        folder, patterns = (
            self.manifests[0].location.top,
            [each.location.pattern for each in self.search_paths],
        )
        return [WrongPath(f"{folder}/{pattern}", pattern) for pattern in patterns]

    def find(self, found: Iterable[tuple[SearchPath, FoundFile]], tree: Tree) -> Iterator[Plugin]:
        """A folder is a plugin if it has a manifest, or if a marketplace lists it."""
        entries: dict[str, list[Table]] = {}
        for search_path, file in found:
            if search_path is not self.marketplace:
                entries.setdefault(file.path_match.project, [])
                continue
            for entry, source in self.paths.plugins_in(table_at(file.path, tree), file):
                entries.setdefault(source.folder, []).extend([entry] * self.entries_add_parts)
        return (Plugin(root, self._files_of(root, entries[root], tree)) for root in sorted(entries))

    def _files_of(self, root: str, entries: list[Table], tree: Tree) -> Iterator[PluginFile]:
        path = self.paths.manifest_in(root, tree)
        manifest = table_at(path, tree) if path else {}
        for each in self.manifests:
            if path == root + each.location.pattern:
                yield each, path, PathMatch.of_file(path, root)
        named = [list(self.paths.components_of(table, root)) for table in (manifest, *entries)]
        for part in (follows_the_standard(manifest) and self.standard_parts) or self.parts:
            for place in _places_of(part, root, manifest, named, tree):
                yield from _files_at(place, part, root, tree)
            is_alone = part.key == "skills" and self.may_be_one_skill and part.key not in manifest
            if is_alone and not tree.has_folder(f"{root}{part.usual_path}/"):
                yield _skill(part.search_path, root, root + SKILL_FILE)


def _places_of(
    part: Part, root: str, manifest: Table, named: list[list[tuple[str, RelativePath]]], tree: Tree
) -> Iterable[str]:
    """Return the files and folders to load, the usual one first.

    `named` holds the paths in the manifest, and then those in each marketplace's entry.
    """
    paths = [[path for key, path in each if key == part.key] for each in named]
    is_replaced = not part.adds and (paths[0] or part.is_replaced(manifest.get(part.key)))
    is_hidden = part.hidden_by and tree.lists(root + part.hidden_by)
    usual = [] if is_replaced or is_hidden else [root + part.usual_path]
    return dict.fromkeys([*usual, *(path.path for each in paths for path in each if not path.escapes)])


def marketplace_file(quirks: Quirks) -> ConfigFile:
    return ConfigFile(
        syntax=STRICT_JSON, sections_are_optional=True, quirks=quirks, settings=shared_access.MARKETPLACE
    )


def follows_the_standard(manifest: Table) -> bool:
    """Whether this is a manifest of the Agent Plugins standard, whose parts have fixed places."""
    return "//agent-plugins.org/" in str(manifest.get("$schema"))


def is_a_table(value: object) -> bool:
    return isinstance(value, dict)


def is_an_empty_list(value: object) -> bool:
    return value == []


def without_the_key(servers: ServerSection) -> ServerSection:
    """Return the section for a file that has the MCP servers at its top level."""
    return replace(servers, key="", is_entry=lambda table, key: isinstance(table[key], dict))


def has_bare_servers(config: Table) -> bool:
    return "mcpServers" not in config and any(map(looks_like_a_server, config.values()))


def _files_at(place: str, part: Part, root: str, tree: Tree) -> Iterator[PluginFile]:
    search_path = part.search_path
    if isinstance(search_path.format, ConfigFile):
        reading = part.reading(place, table_at(place, tree)) if part.reading else search_path
        if reading and place.endswith(".json"):
            yield reading, place, PathMatch.of_file(place, root)
    elif search_path.location.pattern.endswith(SKILL_FILE):
        yield from _skills(search_path, root, as_folder(place), tree)
    else:
        yield from _named_files(search_path, root, place, tree)


def _skills(search_path: SearchPath, root: str, folder: str, tree: Tree) -> Iterator[PluginFile]:
    """Yield the skill that the folder is, or the skills that it holds."""
    is_deep = "**" in search_path.location.pattern
    for each in tree.under(folder):
        if posixpath.basename(each) == SKILL_FILE and (is_deep or each.count("/", len(folder)) <= 1):
            yield _skill(search_path, root, each)


def _skill(search_path: SearchPath, root: str, path: str) -> PluginFile:
    return search_path, path, PathMatch.of_skill(path, root)


def _named_files(search_path: SearchPath, root: str, place: str, tree: Tree) -> Iterator[PluginFile]:
    """Yield the commands, agents or rules in a folder, or the one that the place is."""
    location, folder = search_path.location, as_folder(place)
    ending, is_deep = location.pattern.rpartition(">")[2], location.nests or "**" in location.pattern
    for each in [place] if tree.lists(place) and place.endswith(ending) else tree.under(folder):
        if each.endswith(ending) and (is_deep or "/" not in each[len(folder) :]):
            before = folder if each != place and location.nests else PathMatch.of_file(each, root).before
            yield search_path, each, PathMatch(root, before, each[len(before) : -len(ending)], ending)
