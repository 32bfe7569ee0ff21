"""Find the recorded copies in a repository, and tell what its files would be without them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from harness_lint.conversion.config_draft import ConfigDraft
from harness_lint.harnesses import HARNESSES
from harness_lint.secrets.masking import mask
from harness_lint.sync.config_entries import (
    Entry,
    Keys,
    holders_of,
    hooks_in,
    members_at,
    open_config,
    with_replacements,
    without_emptied,
)
from harness_lint.sync.copies import Copy, hashes_of, hashes_of_file, mark_of
from harness_lint.sync.record import Record
from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.values import lookup, strings
from harness_lint.tree.tree import Tree


class Present(NamedTuple):
    """A recorded copy as the repository has it now."""

    copy: Copy
    hashes: tuple[str, ...]
    entry: Entry | None = None
    """None for a whole file."""

    @property
    def is_edited(self) -> bool:
        return self.hashes != self.copy.hashes


def present_copies(record: Record, tree: Tree) -> list[Present]:
    """A record may have two versions of a copy, after a merge or an interrupted run. Either counts."""
    found: dict[object, Present] = {}
    for each in (*_files(record, tree), *_entries(record, tree)):
        if each.copy.place not in found or not each.is_edited:
            found[each.copy.place] = each
    return list(found.values())


def without_copies(record: Record, present: Sequence[Present], tree: Tree) -> str | None:
    """Return the text that the record's file would have if no sync had run, or None for no file."""
    if not (entries := [each.entry for each in present if each.entry]):
        return None
    config, removed = config_of(record, tree), [each.keys for each in entries]
    value = with_replacements(config.value, ((each, None) for each in entries))
    rest = without_emptied(config, value, removed, empty_before(record, removed))
    return None if rest is None else config.document.as_new_file(rest)


def config_of(record: Record, tree: Tree) -> ConfigDraft:
    return open_config(HARNESSES[next(copy.target for copy in record.copies if copy.keys)], record.path, tree)


def mark_of_hook(hook: Entry) -> str:
    """People's own hook may hold a secret, which is not even hashed."""
    return mark_of("hook", *hook.keys, mask(canonical(hook.value)))


def mark_of_empty(keys: Keys) -> str:
    return mark_of("empty", *keys)


def empty_before(record: Record, entries: Iterable[Keys]) -> set[Keys]:
    """Return the tables and lists around these entries that people wrote, and that were empty then."""
    return {holder for keys in entries for holder in holders_of(keys) if mark_of_empty(holder) in record.own}


def _files(record: Record, tree: Tree) -> Iterator[Present]:
    for copy in record.copies:
        if not copy.keys and (source := tree.get_even_if_ignored(copy.path)):
            yield Present(copy, hashes_of_file(source))


def entries_among(copies: Sequence[Copy], config: ConfigDraft) -> Iterator[Present]:
    """Yield those of the copies that the config has under their keys, or as they are in their list."""
    lists = dict.fromkeys(copy.keys for copy in copies if copy.is_member)
    members = (each for keys in lists for each in members_at(config.value, keys))
    by_content = {(each.keys, hashes_of(each.value)): each for each in members}
    for copy in copies:
        if copy.is_member and (member := by_content.get((copy.keys, copy.hashes))):
            yield Present(copy, copy.hashes, member)
        elif not copy.is_member and (value := lookup(config.value, copy.keys)) is not None:
            yield Present(copy, hashes_of(value), Entry(copy.keys, value))


def other_hooks(config: ConfigDraft, present: Iterable[Present]) -> list[Entry]:
    taken = {(each.entry.keys, each.entry.position) for each in present if each.entry}
    return [each for each in hooks_in(config) if (each.keys, each.position) not in taken]


def _entries(record: Record, tree: Tree) -> Iterator[Present]:
    if not (copies := [copy for copy in record.copies if copy.keys]):
        return
    config = config_of(record, tree)
    present = {each.copy: each for each in entries_among(copies, config)}
    yield from present.values()
    if gone := [copy for copy in copies if copy.kind == "hook" and copy not in present]:
        others = other_hooks(config, present.values())
        yield from _edited_hooks(gone, [each for each in others if mark_of_hook(each) not in record.own])


def _edited_hooks(gone: Sequence[Copy], new: list[Entry]) -> Iterator[Present]:
    """A hook has no name. A new one at a missing copy's event, or with its command, is that copy, edited."""
    for copy in gone:
        if like := [each for each in new if each.keys == copy.keys or _has_its_command(each, copy)]:
            entry = max(like, key=lambda each: lines_in_common(hashes_of(each.value), copy.hashes))
            new.remove(entry)
            yield Present(copy, hashes_of(entry.value) if entry.keys == copy.keys else (), entry)


def _has_its_command(hook: Entry, copy: Copy) -> bool:
    commands = (text for keys, text in strings(hook.value) if keys[-1:] not in (("type",), ("matcher",)))
    return any(hashes_of(each)[0] in copy.hashes for each in commands)


def lines_in_common(one: Collection[str], other: Collection[str]) -> int:
    return len(set(one).intersection(other))
