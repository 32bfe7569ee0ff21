"""What the agent can do, and what runs around it: servers, hooks and permissions."""

from collections.abc import Iterable, Iterator, Sequence

from harness_lint.context.listings import Listed
from harness_lint.context.part import ContextPart, Role, json_lines
from harness_lint.context.start import Start, line_of, part_from, switched_off_in, why_unread
from harness_lint.discovery.catalog import HarnessFile, hook_code_of
from harness_lint.discovery.items import Item
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.servers import ServerSection, launch_line
from harness_lint.manifests.types import ProviderManifest
from harness_lint.secrets.quoting import in_backticks, safe_name
from harness_lint.spec.schema import COMMENT_KEY
from harness_lint.spec.traits import Trait, traits_in
from harness_lint.syntax.values import Table, Value, lookup


def tools_of(start: Start, listings: Sequence[Listed]) -> list[ContextPart]:
    unread = [
        part_from(harness_file, Role.CONFIG).lost(why)
        for harness_file in start.harness_files
        if isinstance(harness_file.format, ConfigFile) and (why := why_unread(harness_file))
    ]
    return [*unread, *_servers(start), *_hooks(start), *_permissions(start), *_of_listed(listings, start)]


def _servers(start: Start) -> Iterator[ContextPart]:
    """One that does not start is only marked: it may still adjust a namesake in another config."""
    items = (item for item in start.items if item.kind == "server" and isinstance(item.value, dict))
    nearest: dict[str, Item] = {}
    for item in sorted(items, key=lambda item: (item.name, -len(item.project))):
        section, first = item.section, nearest.setdefault(item.name, item)
        assert isinstance(section, ServerSection)
        part = part_from(item.file, Role.SERVER, safe_name(item.name), item.line)
        if first is not item and ProviderManifest in start.harness.startup.nearest_wins:
            yield part.lost(f"shadowed by {in_backticks(first.file.source.path)}")
            continue
        entry = _sorted(_masked(item.value, item.file, start))
        notes = [*part.notes, *_why_off(item, section, start.configs)]
        notes += [] if section.is_valid(item.value) else ["it cannot start as it is written here"]
        yield part._replace(
            text=json_lines(entry), notes=tuple(notes), launch=launch_line(entry, section.launch_keys)
        )


def _why_off(item: Item, section: ServerSection, configs: Iterable[tuple[HarnessFile, Table]]) -> list[str]:
    by_itself = ["switched off"] * (Trait.OFF in traits_in(item.value, section.dialect.keys))
    by_others = [
        switched_off_in(each) for each, config in configs if section.dialect.switches_off(config, [item.name])
    ]
    return [*by_itself, *by_others][:1]


def _hooks(start: Start) -> Iterator[ContextPart]:
    for harness_file, config in start.configs:
        for section in harness_file.format.sections:
            table = section.table(config) if isinstance(section, HookSection) else {}
            for event in sorted(key for key in table if table[key] and not COMMENT_KEY.fullmatch(key)):
                part = part_from(
                    harness_file, Role.HOOK, safe_name(event), line_of(harness_file, *section.keys, event)
                )
                yield part._replace(text=json_lines(_sorted(_masked(table[event], harness_file, start))))
    for path, _ in hook_code_of(start.harness, start.paths, lambda _, project: project in start.folders):
        if source := start.get(path):
            yield ContextPart(Role.HOOK, "", source.path, notes=("code, which is not read",))


def _permissions(start: Start) -> Iterator[ContextPart]:
    for harness_file, config in start.configs:
        assert isinstance(harness_file.format, ConfigFile)
        yield from _access(
            part_from(harness_file, Role.PERMISSIONS),
            harness_file,
            config,
            harness_file.format.access_keys,
            start,
        )


def _of_listed(listings: Sequence[Listed], start: Start) -> Iterator[ContextPart]:
    for item, table, listed in listings:
        if not listed.loss:
            part = part_from(
                item.file, Role.TOOL_LIST if listed.role is Role.AGENT else Role.PERMISSIONS, listed.name
            )
            yield from _access(part, item.file, table, item.entry.access_keys, start, *item.keys)


def _access(
    part: ContextPart,
    harness_file: HarnessFile,
    table: Table,
    keys: Sequence[str],
    start: Start,
    *outer: str | int,
) -> Iterator[ContextPart]:
    """The keys inside keep their order, which can be their meaning."""
    found = {key: value for key in keys if (value := lookup(table, key.split("."))) is not None}
    if found:
        line = line_of(harness_file, *outer, *next(iter(found)).split("."))
        yield part._replace(line=line, text=json_lines(_masked(found, harness_file, start)))


def _masked(value: Value, harness_file: HarnessFile, start: Start) -> Value:
    return start.quoter.value(value, beside=harness_file.source.text)


def _sorted(value: Value) -> Value:
    if isinstance(value, dict):
        return {key: _sorted(value[key]) for key in sorted(value)}
    return list(map(_sorted, value)) if isinstance(value, list) else value
