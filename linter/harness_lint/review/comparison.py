"""Compare two trees, or list all that one folder holds."""

from collections.abc import Iterator, Mapping

from harness_lint.discovery.candidates import could_be_loaded
from harness_lint.formats.config_file import ConfigFile
from harness_lint.harnesses import HARNESSES
from harness_lint.project.severity import Severity
from harness_lint.review.change import Area, Change, Effect
from harness_lint.review.difference import Difference, Place, ticked
from harness_lint.review.files import compare_files, compare_starts
from harness_lint.review.hiding import hidden_by_comments, hidden_by_own_files
from harness_lint.review.inventory import Inventory
from harness_lint.review.parsed_file import ParsedFile
from harness_lint.review.reviewed_file import ReviewedFile, Role
from harness_lint.review.wording import Found, Side, Wording
from harness_lint.syntax.source import Source
from harness_lint.tree.tree import Tree


def changes_between(base: Tree, tree: Tree, inside: str, defaults: Mapping[str, Severity]) -> list[Change]:
    """Return the changes in a folder, the widest first. `defaults` holds each rule's default severity."""
    found = _differences(Inventory(base, inside), Inventory(tree, inside), defaults)
    changes = _worded(found, Wording(has_a_base=True))
    return sorted(changes, key=lambda each: (list(Effect).index(each.effect), _order(each)))


def contents_of(tree: Tree, inside: str, defaults: Mapping[str, Severity]) -> list[Change]:
    """Return all that a folder holds, as the changes from an empty one."""
    manifests = dict.fromkeys(_manifests_not_needed(tree, inside), '{"name": "plugin"}')
    inventory = Inventory(tree.with_files(manifests), inside, is_a_download=True)
    changes = _worded(_differences(Inventory(Tree()), inventory, defaults), Wording(has_a_base=False))
    return sorted((each for each in changes if each.path not in manifests), key=_order)


def _worded(found: Iterator[Found], wording: Wording) -> list[Change]:
    """A file that several links lead to gives the same change several times."""
    return list(dict.fromkeys(wording.of(*each) for each in found))


def _order(change: Change) -> tuple[object, ...]:
    return list(Area).index(change.area), change.path, change.line


def _manifests_not_needed(tree: Tree, folder: str) -> Iterator[str]:
    """Yield the path of each manifest that the folder lacks, if a harness installs it as a plugin anyway."""
    inner = [path.removeprefix(folder) for path in tree.under(folder)]
    for plugins in (each.plugins for each in HARNESSES.values()):
        if plugins and plugins.needs_no_manifest:
            usual = [each.location for each in plugins.search_paths]
            parts = (
                path for each in usual for path in inner if path.startswith(each.top) and each.match(path)
            )
            manifest = folder + plugins.manifests[0].location.pattern
            if not tree.lists(manifest) and not all(map(could_be_loaded, parts)):
                yield manifest


def _differences(old: Inventory, new: Inventory, defaults: Mapping[str, Severity]) -> Iterator[Found]:
    files = [*old.files.values(), *new.files.values()]
    taken = {each.source.path for each in files if each.role is not Role.TEXT}
    olds, news = _without_texts(old, taken), _without_texts(new, taken)
    gone = {
        _as_movable(file): key for key, file in olds.items() if key not in news and not new.tree.get(key[0])
    }
    for key, file in news.items():
        before = olds.pop(key, None)
        is_new = not before and bool(gone) and not old.tree.get(key[0])
        if is_new and (movable := _as_movable(file)) and movable in gone:
            yield _move(olds.pop(gone.pop(movable)), file)
        else:
            yield from _in_file(before, file, old.tree, new.tree)
    for file in olds.values():
        yield from _in_file(file, None, old.tree, new.tree)
    yield from hidden_by_own_files(old.tree, new.tree, defaults)


def _without_texts(side: Inventory, taken: set[str]) -> dict[tuple[str, Role], ReviewedFile]:
    """A text that is also parsed or run, on either side, is listed only as that."""
    files = side.files.items()
    return {key: file for key, file in files if file.role is not Role.TEXT or file.source.path not in taken}


def _in_file(old: ReviewedFile | None, new: ReviewedFile | None, base: Tree, tree: Tree) -> Iterator[Found]:
    differences = list(compare_files(old, new))
    if old and new:
        differences += compare_starts(old, new, (base, tree))
    elif (old and tree.get(old.source.path)) or (new and base.get(new.source.path)):
        verb = "is now in use" if new else "is no longer in use"
        differences = [
            each._replace(verb=each.verb or verb) if _is_whole(each) else each for each in differences
        ]
    if new:
        differences += hidden_by_comments(old, new)
    if differences:
        sides = _side(old), _side(new)
        yield from ((each, *sides) for each in differences)


def _is_whole(difference: Difference) -> bool:
    """Whether the difference is about a file, and not about something in it."""
    place = difference.old if difference.new.is_absent else difference.new
    return not place.keys and (isinstance(place.value, Source) or place.value == {})


def _as_movable(file: ReviewedFile) -> object:
    """Return a key that is equal for a file and its moved self, or None if its place is its meaning."""
    if file.role is Role.UNREAD or file.scripts or file.is_a_guard:
        return None
    for each in file.readers:
        if isinstance(each.format, ConfigFile) or each.found.path_match.name in each.harness.built_in_agents:
            return None
    readers = frozenset((each.format, each.project) for each in file.readers)
    return file.role, file.subject, readers, file.source.sha256


def _move(old: ReviewedFile, new: ReviewedFile) -> Found:
    subject = ParsedFile(new.readers).entries[()].subject if new.readers else new.subject
    area = Area.RUNS if new.role is Role.CODE else Area.TOLD
    verb = f"was moved from {ticked(old.source.path)}"
    return Difference(Effect.CHANGED, area, subject, Place({}), Place({}), verb), _side(old), _side(new)


def _side(file: ReviewedFile | None) -> Side:
    return Side(file.source, ParsedFile(file.readers).document) if file else Side()
