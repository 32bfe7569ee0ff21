"""Decide whether the target makes use of a primitive in another harness's file, so that it needs no copy."""

from collections.abc import Iterator

from harness_lint.adapters.errors import key_list
from harness_lint.discovery.definitions import definition_of
from harness_lint.discovery.items import Item
from harness_lint.formats.handlers import defect_of
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.servers import ServerSection
from harness_lint.spec.traits import traits_in
from harness_lint.syntax.values import Table, items


def is_taken(item: Item) -> bool:
    """Whether the harness that finds the item also uses it. A broken one of its own still takes its name."""
    section, hook_entry = item.section, item.hook_entry
    if item.file.search_path.ownership.is_own:
        return not item.file.hidden_by
    if item.file.why_refused:
        return False
    if isinstance(section, HookSection) and hook_entry:
        return hook_entry.event in section.events and not defect_of(section, hook_entry)
    if isinstance(section, ServerSection):
        return section.is_valid(item.value)
    return item.kind == "instruction" or not definition_of(item).why_refused


def what_is_ignored(source: Item, target: Item) -> list[str]:
    """Return a note on the keys that limit what the primitive does in its own harness, and not in the other."""
    lost = [key for key in _limits(source) if key not in set(_limits(target))]
    return [f"{target.file.harness.title} ignores its {key_list(lost)}"] if lost else []


def _limits(item: Item) -> Iterator[str]:
    table: Table = {str(key): value for key, value in items(item.value)}
    if isinstance(item.section, HookSection | ServerSection):
        keys, access = item.section.dialect.keys, ["args"] * _takes_arguments(item)
    else:
        keys, access = item.entry.dialect.keys, list(item.entry.access_keys)
    limits = (key.name for key in keys if any(trait.restricts for trait in traits_in(table, [key])))
    return (key for key in dict.fromkeys([*access, *limits]) if key in table)


def _takes_arguments(item: Item) -> bool:
    return isinstance(item.section, HookSection) and item.section.dialect.takes_arguments
