"""What the agent can do, and what runs around it: servers, hooks and permissions."""

from collections.abc import Iterable, Iterator, Sequence

from harness_lint.context.listings import Listed
from harness_lint.context.part import Part, Role, json_lines
from harness_lint.context.start import Start, line_of, part_from, switched_off_in, why_unread
from harness_lint.discovery.catalog import Match, hook_code_of
from harness_lint.discovery.items import Item
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.servers import ServerSection, launch_line
from harness_lint.manifests.types import ProviderManifest
from harness_lint.secrets.quoting import code, plain
from harness_lint.spec.schema import NOTE
from harness_lint.spec.traits import Trait, traits_in
from harness_lint.syntax.values import Table, Value, lookup


def tools_of(start: Start, listings: Sequence[Listed]) -> list[Part]:
    unread = [
        part_from(match, Role.CONFIG).lost(why)
        for match in start.matches
        if isinstance(match.place, ConfigFile) and (why := why_unread(match))
    ]
    return [*unread, *_servers(start), *_hooks(start), *_permissions(start), *_of_listed(listings, start)]


def _servers(start: Start) -> Iterator[Part]:
    """One that does not start is only marked: it may still adjust a namesake in another config."""
    items = (item for item in start.items if item.kind == "server" and isinstance(item.value, dict))
    nearest: dict[str, Item] = {}
    for item in sorted(items, key=lambda item: (item.name, -len(item.project))):
        section, first = item.section, nearest.setdefault(item.name, item)
        assert isinstance(section, ServerSection)
        part = part_from(item.match, Role.SERVER, plain(item.name), item.line)
        if first is not item and ProviderManifest in start.harness.startup.nearest_wins:
            yield part.lost(f"shadowed by {code(first.match.site.source.path)}")
            continue
        entry = _sorted(_masked(item.value, item.match, start))
        notes = [*part.notes, *_why_off(item, section, start.configs)]
        notes += [] if section.is_valid(item.value) else ["it cannot start as it is written here"]
        yield part._replace(
            text=json_lines(entry), notes=tuple(notes), launch=launch_line(entry, section.launch_keys)
        )


def _why_off(item: Item, section: ServerSection, configs: Iterable[tuple[Match, Table]]) -> list[str]:
    by_itself = ["switched off"] * (Trait.OFF in traits_in(item.value, section.spelling.keys))
    by_others = [
        switched_off_in(each)
        for each, config in configs
        if section.spelling.switches_off(config, [item.name])
    ]
    return [*by_itself, *by_others][:1]


def _hooks(start: Start) -> Iterator[Part]:
    for match, config in start.configs:
        for section in match.place.sections:
            table = section.table(config) if isinstance(section, HookSection) else {}
            for event in sorted(key for key in table if table[key] and not NOTE.fullmatch(key)):
                part = part_from(match, Role.HOOK, plain(event), line_of(match, *section.keys, event))
                yield part._replace(text=json_lines(_sorted(_masked(table[event], match, start))))
    for path, _ in hook_code_of(start.harness, start.paths, lambda _, project: project in start.folders):
        if source := start.get(path):
            yield Part(Role.HOOK, "", source.path, notes=("code, which is not read",))


def _permissions(start: Start) -> Iterator[Part]:
    for match, config in start.configs:
        assert isinstance(match.place, ConfigFile)
        yield from _access(part_from(match, Role.PERMISSIONS), match, config, match.place.access_keys, start)


def _of_listed(listings: Sequence[Listed], start: Start) -> Iterator[Part]:
    for item, table, listed in listings:
        if not listed.loss:
            part = part_from(
                item.match, Role.TOOL_LIST if listed.role is Role.AGENT else Role.PERMISSIONS, listed.name
            )
            yield from _access(part, item.match, table, item.entry.access_keys, start, *item.keys)


def _access(
    part: Part, match: Match, table: Table, keys: Sequence[str], start: Start, *outer: str | int
) -> Iterator[Part]:
    """The keys inside keep their order, which can be their meaning."""
    found = {key: value for key in keys if (value := lookup(table, key.split("."))) is not None}
    if found:
        line = line_of(match, *outer, *next(iter(found)).split("."))
        yield part._replace(line=line, text=json_lines(_masked(found, match, start)))


def _masked(value: Value, match: Match, start: Start) -> Value:
    return start.quoter.value(value, beside=match.site.source.text)


def _sorted(value: Value) -> Value:
    if isinstance(value, dict):
        return {key: _sorted(value[key]) for key in sorted(value)}
    return list(map(_sorted, value)) if isinstance(value, list) else value
