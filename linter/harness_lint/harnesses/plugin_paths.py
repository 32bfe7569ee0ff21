"""The paths that a plugin's manifest, its MCP servers and a marketplace name."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from harness_lint.harnesses.shared import SKILL_FILE
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.quirks import NamedPath
from harness_lint.syntax.document import Document
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import KeyPath, Table, items, lookup, select, strings, value_at
from harness_lint.tree.tree import Tree

REFUSES_THE_PLUGIN = "refuses this plugin"
REFUSES_THE_MARKETPLACE = "refuses this marketplace"
CANNOT_INSTALL = "cannot install this plugin"
LOADS_THE_REST = "loads the plugin without it"
CANNOT_START = "cannot start this MCP server"
RELATIVE_PATH = r"[^/:\\$~][^:\\$]*"
"""A pattern for a relative path, with or without `./`."""

SCRIPT = regex(r".*\.(?:sh|py|[cm]?[jt]s|rb|jar)")
_FROM_A_WILDCARD_ON = regex(r"(?:\A|/)[^/*?{[]*[*?{[].*")

Refusal: TypeAlias = tuple[str, str]
"""Why a harness refuses a path, and what to do about that."""
_FROM_THE_USERS_PROJECT = (
    "is looked for in the project of whoever installs the plugin",
    "start the path from the variable for the plugin's folder",
)


class RelativePath(NamedTuple):
    """A path as it is written in a manifest or a marketplace."""

    keys: KeyPath
    name: str
    start: str

    @property
    def path(self) -> str:
        return posixpath.normpath(self.start + self.name)

    @property
    def folder(self) -> str:
        return as_folder(self.path)

    @property
    def escapes(self) -> bool:
        return posixpath.normpath(self.name).partition("/")[0] == ".."


def as_folder(path: str) -> str:
    """Return the path in the form of a project's folder: "" for the root, otherwise such as "api/"."""
    return "" if path == "." else path + "/"


def table_at(path: str, tree: Tree) -> Table:
    source = tree.get(path)
    document = source and source.parse(STRICT_JSON)
    return document.value if isinstance(document, Document) else {}


def root_of_sources(marketplace: Table) -> str:
    """Return the folder that a marketplace puts before the `source` of its entries."""
    folder = lookup(marketplace, ("metadata", "pluginRoot"))
    return folder + "/" if isinstance(folder, str) and folder else ""


def relative_source(entry: Table, marketplace: Table) -> RelativePath | None:
    source = entry.get("source")
    is_relative = isinstance(source, str) and re.fullmatch(RELATIVE_PATH, source)
    return RelativePath(("source",), str(source), root_of_sources(marketplace)) if is_relative else None


@dataclass(kw_only=True, eq=False, repr=False)
class PluginPaths:
    """How one harness reads those paths."""

    manifests: Sequence[str]
    """The paths in a plugin that may hold its manifest. The first that is there counts."""
    keys: Callable[[Table], Collection[str]]
    """Returns the keys of this manifest that hold paths of skills, agents and so on, or lists of them."""
    pattern: str = RELATIVE_PATH
    """A regular expression for the strings that the harness takes for such paths."""
    inner_paths: Sequence[str] = ()
    """Patterns of keys for paths in a table under one of those keys, such as "skills.paths.*"."""
    takes_globs: bool = False
    on_refusal: str = LOADS_THE_REST
    """What the harness does about a path that leads out of the plugin, or to a skill's file."""
    minds_missing_skills: bool = False
    """Whether the harness complains about a missing `skills` folder that the manifest names."""
    root: str = "(?!)"
    """A regular expression for the plugin's folder in an MCP server's entry."""
    servers_start_in_root: bool = True
    """Whether an MCP server is started in the plugin's folder, and not in its user's project."""
    source_of: Callable[[Table, Table], RelativePath | None] = relative_source
    """Returns the folder of an entry's plugin, given the entry and its marketplace, if it is here."""

    def manifest_in(self, root: str, tree: Tree) -> str | None:
        return next(filter(tree.lists, (root + path for path in self.manifests)), None)

    def components_of(self, plugin: Table, root: str) -> Iterator[tuple[str, RelativePath]]:
        """Yield each path in a manifest or a marketplace's entry, with its key."""
        keys = [key for key in self.keys(plugin) if key in plugin]
        lists = [f"{key}.*" for key in keys if isinstance(plugin.get(key), list)]
        for pattern in (*keys, *lists, *self.inner_paths) if keys else ():
            for at, name in select(plugin, pattern):
                if at[0] in keys and isinstance(name, str) and re.fullmatch(self.pattern, name):
                    name = (_FROM_A_WILDCARD_ON.sub("", name) or ".") if self.takes_globs else name
                    yield str(at[0]), RelativePath(at, name, root)

    def entries_of(self, marketplace: Table, start: str) -> Iterator[tuple[Table, RelativePath]]:
        """Yield the marketplace's entries whose plugin is in this repository, each with its `source`."""
        for index, entry in items(marketplace.get("plugins")):
            if source := isinstance(entry, dict) and self.source_of(entry, marketplace):
                yield entry, RelativePath(("plugins", index, *source.keys), source.name, start + source.start)

    def in_manifest(self, manifest: Table, found_file: FoundFile) -> Iterator[NamedPath]:
        root = found_file.path_match.project
        for named in self.in_components(manifest, root, ()):
            # Templates of a manifest name the usual folder, and a plugin with no skills loses nothing by it.
            is_from_a_template = named.path == root + "skills" and not self.minds_missing_skills
            if not is_from_a_template or any(
                path.endswith(SKILL_FILE) for path in found_file.tree.under(root)
            ):
                yield named
        yield from self._programs(manifest.get("mcpServers"), found_file, ("mcpServers",))

    def in_marketplace(self, marketplace: Table, found_file: FoundFile) -> Iterator[NamedPath]:
        advice = f"start from the folder that holds {_top_folder_of(found_file)}, and stay inside it"
        for _, source in self.entries_of(marketplace, found_file.path_match.project):
            refusal = ("leads out of the marketplace", advice) if source.escapes else None
            yield NamedPath(source.keys, source.name, source.path, CANNOT_INSTALL, refusal=refusal)

    def plugins_in(self, marketplace: Table, found_file: FoundFile) -> Iterator[tuple[Table, RelativePath]]:
        """Yield the entries whose folder is there."""
        entries = self.entries_of(marketplace, found_file.path_match.project)
        return (
            each for each in entries if not each[1].escapes and found_file.tree.has_folder(each[1].folder)
        )

    def in_servers(self, config: Table, found_file: FoundFile) -> Iterator[NamedPath]:
        return self._programs(config, found_file, ())

    def in_components(self, plugin: Table, root: str, outer: KeyPath) -> Iterator[NamedPath]:
        for key, each in self.components_of(plugin, root):
            refusal = _refusal_of(key, each)
            effect = self.on_refusal if refusal else LOADS_THE_REST
            yield NamedPath((*outer, *each.keys), each.name, each.path, effect, refusal=refusal)

    def _programs(self, servers: object, found_file: FoundFile, outer: KeyPath) -> Iterator[NamedPath]:
        """Yield each MCP server's program, and a script that is its first argument.

        Other arguments may be files that the server creates.
        """
        pattern = rf"(?P<root>(?:{self.root})/)?(?P<name>[\w.][\w./-]*)"
        for keys, text in strings(servers, outer):
            found = re.fullmatch(pattern, text.replace("${/}", "/"))
            is_a_script = keys[-2:] == ("args", 0) and SCRIPT.fullmatch(text)
            if not found or not (is_a_script or (keys[-1] == "command" and "/" in text)):
                continue
            each = RelativePath(keys, found["name"], found_file.path_match.project)
            named = NamedPath(keys, each.name, each.path, CANNOT_START, may_be_built=True)
            if found["root"]:
                yield named._replace(refusal=_refusal_of("mcpServers", each))
            elif not self.servers_start_in_root and found_file.tree.lists(each.path):
                server = value_at(servers, keys[len(outer) : -2 if is_a_script else -1])
                yield from () if "cwd" in server else [named._replace(refusal=_FROM_THE_USERS_PROJECT)]


def _top_folder_of(found_file: FoundFile) -> str:
    return found_file.path.removeprefix(found_file.path_match.project).partition("/")[0]


def _refusal_of(key: str, path: RelativePath) -> Refusal | None:
    if path.escapes:
        return "leads out of the plugin", "move it into the plugin's folder, or link to it from there"
    if key == "skills" and path.name.endswith(".md"):
        return "is no folder", "name the skill's folder"
    return None
