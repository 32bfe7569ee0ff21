"""The paths that a plugin and a marketplace name."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.quirks import NamedPath
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import KeyPath, Table, items, lookup, select, strings

ROOT = "${CLAUDE_PLUGIN_ROOT}"
MANIFEST = ".claude-plugin/plugin.json"
REFUSES_THE_PLUGIN = "refuses this plugin"
CANNOT_INSTALL = "cannot install this plugin"
_TWO_MANIFESTS = (
    "is named by an entry that is not strict, for a plugin with a manifest of its own",
    'delete "strict": false, or move the paths to the plugin\'s manifest',
)
_COMPONENTS = ("skills", "commands", "agents", "hooks", "mcpServers", "lspServers", "outputStyles")
_IN_THE_PLUGIN = regex(rf"{re.escape(ROOT)}/(\w[\w./-]*)")
_SCRIPT = regex(r".*\.(?:sh|py|[cm]?[jt]s|rb|jar)")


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


def components_of(plugin: Table, root: str) -> Iterator[tuple[str, RelativePath]]:
    """Yield each path of skills, agents and so on in a manifest or a marketplace's entry, with its key."""
    for key in _COMPONENTS:
        value = plugin.get(key)
        found = [((), value), *(select(value, "*") if isinstance(value, list) else ())]
        found += select(value, "*.source") if key == "commands" else ()
        for steps, name in found:
            if isinstance(name, str) and (name.startswith("./") or (key, name) == ("skills", ".")):
                yield key, RelativePath((key, *steps), name, root)


def root_of_sources(marketplace: Table) -> str:
    """Return the folder that a `source` without `./` is relative to."""
    folder = lookup(marketplace, ("metadata", "pluginRoot"))
    return folder + "/" if isinstance(folder, str) and folder else ""


def entries_of(marketplace: Table, start: str) -> Iterator[tuple[Table, RelativePath]]:
    """Yield the marketplace's entries whose plugin is in this repository, each with its `source`."""
    for index, entry in items(marketplace.get("plugins")):
        source, keys = lookup(entry, ["source"]), ("plugins", index, "source")
        if not isinstance(source, str):
            continue
        if source == "." or source.startswith("./"):
            yield entry, RelativePath(keys, source, start)
        elif (folder := root_of_sources(marketplace)) and re.fullmatch(r"\w[\w./-]*", source):
            yield entry, RelativePath(keys, source, start + folder)


def in_manifest(manifest: Table, found_file: FoundFile) -> Iterator[NamedPath]:
    yield from _components(manifest, found_file.path_match.project, ())
    yield from _programs(manifest.get("mcpServers"), found_file, ("mcpServers",))


def in_marketplace(marketplace: Table, found_file: FoundFile) -> Iterator[NamedPath]:
    for entry, source in entries_of(marketplace, found_file.path_match.project):
        advice = "start from the folder that holds .claude-plugin, and stay inside it"
        refusal = ("leads out of the marketplace", advice) if source.escapes else None
        yield NamedPath(source.keys, source.name, source.path, CANNOT_INSTALL, refusal=refusal)
        if refusal or not found_file.tree.has_folder(source.folder):
            continue
        components = list(_components(entry, source.folder, source.keys[:-1]))
        if components and entry.get("strict") is False and found_file.tree.lists(source.folder + MANIFEST):
            yield components[0]._replace(effect=REFUSES_THE_PLUGIN, refusal=_TWO_MANIFESTS)
        else:
            yield from components


def in_servers(config: Table, found_file: FoundFile) -> Iterator[NamedPath]:
    return _programs(config, found_file, ())


def _components(plugin: Table, root: str, outer: KeyPath) -> Iterator[NamedPath]:
    for key, each in components_of(plugin, root):
        refusal = None
        if each.escapes:
            refusal = (
                "leads out of the plugin",
                "move it into the plugin's folder, or link to it from there",
            )
        elif key == "skills" and each.name.endswith(".md"):
            refusal = ("is no folder", "name the skill's folder")
        yield NamedPath(
            (*outer, *each.keys), each.name, each.path, "loads the plugin without it", refusal=refusal
        )


def _programs(servers: object, found_file: FoundFile, outer: KeyPath) -> Iterator[NamedPath]:
    """Yield each MCP server's program, and a script that is its first argument.

    Other arguments may be files that the server creates.
    """
    for keys, text in strings(servers, outer):
        name = _IN_THE_PLUGIN.fullmatch(text)
        if name and (keys[-1] == "command" or (keys[-2:] == ("args", 0) and _SCRIPT.fullmatch(text))):
            path = posixpath.normpath(found_file.path_match.project + name[1])
            yield NamedPath(keys, name[1], path, "cannot start this MCP server", may_be_built=True)
