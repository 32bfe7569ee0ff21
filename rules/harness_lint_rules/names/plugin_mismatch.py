import re
from collections.abc import Iterator

from harness_lint.engine.rule import (
    Context,
    File,
    Fix,
    Load,
    Problem,
    Project,
    Safety,
    Severity,
    Span,
    quoted,
    rule,
)
from harness_lint.formats.servers import ServerSection
from harness_lint.harnesses.plugin_format import PluginFormat
from harness_lint.harnesses.plugin_paths import table_at
from harness_lint.spec.tools import ServerTool
from harness_lint.syntax.changes import StringChange
from harness_lint.syntax.values import strings

_NAME_TOOLS = frozenset({"tools", "allowed-tools", "disallowedTools", "disallowed-tools", "matcher"})


@rule("PLUGIN_MISMATCH", Severity.WARNING, fixes=Safety.UNSAFE, blames_other_files=True, merges_from=2)
def plugin_mismatch(file: File, context: Context) -> Iterator[Problem]:
    """A plugin's version or the name of one of its tools disagrees with its manifest.

    People do not get the update, an agent goes without the tool, or a hook never runs.

    If a marketplace and a plugin's manifest both give a `version`, the manifest's counts. Claude Code calls
    the tools of a plugin's MCP server `mcp__plugin_PLUGIN_SERVER__TOOL`, so the name that works in a project
    matches nothing in a list of tools or a matcher. That passes if the right name is there too.

    The fix writes the tool's name. Only the author knows which version is right.

    Afterwards: people get the version that is listed, and the name matches the tool.

    Bad:
        # .claude-plugin/marketplace.json
        {"name": "shop", "owner": {"name": "Shop"}, "plugins": [
          {"name": "notes", "source": "./notes", "version": "1.1.0"}
        ]}
        # notes/.claude-plugin/plugin.json
        {"name": "notes", "version": "1.0.0"}

    Good:
        # notes/.claude-plugin/plugin.json
        {"name": "notes", "version": "1.1.0"}
    """
    for load in file.used_loads:
        if not (plugins := load.harness.plugins) or not load.search_path.published or file.is_guest(load):
            continue
        if load.search_path is plugins.marketplace:
            yield from _in_versions(load, plugins)
        elif "PLUGIN" in plugins.name_of_server:
            yield from _in_tool_names(load, plugins, context.project)


def _in_versions(load: Load, plugins: PluginFormat) -> Iterator[Problem]:
    tree = load.found.tree
    for entry, source in plugins.paths.plugins_in(load.document.value, load.found):
        path = plugins.paths.manifest_in(source.folder, tree)
        listed, own = entry.get("version"), path and table_at(path, tree).get("version")
        if path and isinstance(listed, str) and isinstance(own, str) and listed != own:
            yield Problem(
                load.document.value_span((*source.keys[:2], "version")),
                f"{load.harness.title} goes by the version in {quoted(path)}, which is {quoted(own)}",
                "give both the same version, or delete this one",
                load.harness,
                identity=source.name,
                cause=load.path,
            )


def _in_tool_names(load: Load, plugins: PluginFormat, project: Project) -> Iterator[Problem]:
    tools, document = load.harness.tools, load.document
    start = tools.of_server.partition("SERVER")[0]
    if document.text.find(start, 0, document.body_start) < 0:
        return
    manifest = plugins.paths.manifest_in(load.project, project.tree)
    plugin = manifest and table_at(manifest, project.tree).get("name")
    if not isinstance(plugin, str):
        return
    lists = [(keys, text) for keys, text in strings(document.value) if not _NAME_TOOLS.isdisjoint(keys)]
    for server in project.once(_servers_by_project).get((load.harness.id, load.project), ()):
        names = (server, plugins.name_of_server.replace("SERVER", server).replace("PLUGIN", plugin))
        wrong, right = (tools.name_of(ServerTool(name, "")).rstrip("_") for name in names)
        for keys, text in lists if not any(right in text for _, text in lists) else ():
            for found in re.finditer(rf"{re.escape(wrong)}(?=__|(?![\w-]))", text):
                part = Span(*found.span())
                yield Problem(
                    document.spelling_of(keys, part) or document.value_span(keys),
                    f"in a plugin, {load.harness.title} has no tool that starts with {quoted(wrong)}",
                    f"write {quoted(right)}",
                    load.harness,
                    fix=Fix(StringChange(keys, part, right)),
                )


def _servers_by_project(project: Project) -> dict[tuple[str, str], dict[str, None]]:
    """The names of the MCP servers that each harness finds in the configs of each plugin or project."""
    names: dict[tuple[str, str], dict[str, None]] = {}
    for file in (each for each in project.graph.harness_files if each.path.endswith(".json")):
        for section in (each for each in file.format.sections if isinstance(each, ServerSection)):
            names.setdefault((file.harness.id, file.project), {}).update(
                dict.fromkeys(section.entries(file.table))
            )
    return names
