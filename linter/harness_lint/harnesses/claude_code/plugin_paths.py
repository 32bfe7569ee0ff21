"""How Claude Code reads the paths in a plugin and a marketplace."""

import re
from collections.abc import Iterator

from harness_lint.harnesses.plugin_paths import REFUSES_THE_PLUGIN, PluginPaths, RelativePath, root_of_sources
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.quirks import NamedPath
from harness_lint.syntax.values import Table

ROOT = "${CLAUDE_PLUGIN_ROOT}"
MANIFEST = ".claude-plugin/plugin.json"
_TWO_MANIFESTS = (
    "is named by an entry that is not strict, for a plugin with a manifest of its own",
    'delete "strict": false, or move the paths to the plugin\'s manifest',
)


def _source_of(entry: Table, marketplace: Table) -> RelativePath | None:
    source, folder = entry.get("source"), root_of_sources(marketplace)
    if not isinstance(source, str):
        return None
    if source == "." or source.startswith("./"):
        return RelativePath(("source",), source, "")
    return (
        RelativePath(("source",), source, folder) if folder and re.fullmatch(r"\w[\w./-]*", source) else None
    )


PATHS = PluginPaths(
    manifests=[MANIFEST],
    keys=lambda _: ("skills", "commands", "agents", "hooks", "mcpServers", "lspServers", "outputStyles"),
    pattern=r"(?s)\.(?:/.*)?",
    inner_paths=["commands.*.source"],
    minds_missing_skills=True,
    root=re.escape(ROOT),
    servers_start_in_root=False,
    source_of=_source_of,
)


def in_marketplace(marketplace: Table, found_file: FoundFile) -> Iterator[NamedPath]:
    yield from PATHS.in_marketplace(marketplace, found_file)
    for entry, source in PATHS.plugins_in(marketplace, found_file):
        components = list(PATHS.in_components(entry, source.folder, source.keys[:-1]))
        if components and entry.get("strict") is False and PATHS.manifest_in(source.folder, found_file.tree):
            yield components[0]._replace(effect=REFUSES_THE_PLUGIN, refusal=_TWO_MANIFESTS)
        else:
            yield from components
