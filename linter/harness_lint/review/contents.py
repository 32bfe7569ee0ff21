"""Compare two versions of a config, a skill, a command, an agent or an instruction."""

from collections import Counter
from collections.abc import Iterator

from harness_lint.review.change import Area, Effect
from harness_lint.review.difference import ABSENT, Difference, Place
from harness_lint.review.parsed_file import Entry, ParsedFile
from harness_lint.review.servers import compare_servers
from harness_lint.review.settings import SettingsComparison
from harness_lint.review.texts import start_of_the_change
from harness_lint.syntax.values import KeyPath


def compare_contents(old: ParsedFile, new: ParsedFile) -> Iterator[Difference]:
    for keys, entry in (old.entries | new.entries).items():
        before, after = old.entries.get(keys), new.entries.get(keys)
        differences = _in_entry(keys, entry, old, new)
        if entry.adjusts_another or (before and after):
            yield from differences
        elif after:  # a limit of something new narrows nothing
            for each in differences:
                yield each._replace(effect=Effect.CHANGED) if each.effect is Effect.NARROWED else each
        else:  # its limits and guards applied only to itself
            yield from (each for each in differences if each.effect is not Effect.WIDENED)
    if bool(old.why_refused) != bool(new.why_refused) and new.entries:
        yield _refusal(old, new)


def _in_entry(keys: KeyPath, entry: Entry, old: ParsedFile, new: ParsedFile) -> Iterator[Difference]:
    was, now = (side.entries[keys].place if keys in side.entries else ABSENT for side in (old, new))
    owner = f" of {entry.subject}" if entry.kind else ""
    apart = ((), ()) if keys else (old.compared_apart, new.compared_apart)
    comparison = SettingsComparison(entry.settings, entry.access_keys, owner=owner, compared=apart)
    yield from comparison.of(was, now)
    yield from _shell_lines(keys, old, new, owner)
    if not keys:
        yield from new.hooks.compared_with(old.hooks, owner)
        yield from compare_servers(old.servers, new.servers, owner)

    if entry.kind and not (was.is_absent or now.is_absent):
        yield from _what_it_says(entry, comparison.others, old, new)
    elif entry.kind and not (keys and entry.adjusts_another):
        yield _whole(entry, was, now)
    elif any(each.value for each in comparison.others):
        before, after = (each if each.value else ABSENT for each in comparison.others)
        yield Difference(Effect.CHANGED, Area.TOLD, f"another setting{owner}", before, after)


def _what_it_says(
    entry: Entry, others: list[Place], old: ParsedFile, new: ParsedFile
) -> Iterator[Difference]:
    """Compare an entry's body, and its keys that neither run nor allow anything."""
    before, after = others
    if not entry.place.keys and (offset := start_of_the_change(old.body, new.body)) is not None:
        after = after._replace(offset=new.document.body_start + offset)
    if before.value or after.value or after.offset is not None:
        yield Difference(Effect.CHANGED, Area.TOLD, entry.subject, before, after)


def _whole(entry: Entry, was: Place, now: Place) -> Difference:
    """A new agent brings tools of its own: all of them, unless it has a list."""
    before, after = (ABSENT if each.is_absent else Place({}, each.keys) for each in (was, now))
    if entry.kind == "agent" and was.is_absent and not entry.adjusts_another:
        consequence = "" if entry.has_access else "with no limit on its tools"
        return Difference(Effect.WIDENED, Area.ALLOWED, entry.subject, before, after, consequence=consequence)
    return Difference(Effect.CHANGED, Area.TOLD, entry.subject, before, after)


def _shell_lines(keys: KeyPath, old: ParsedFile, new: ParsedFile, owner: str) -> Iterator[Difference]:
    before, after = ([line for line in side.shell_lines if line.owner == keys] for side in (old, new))
    for effect, lines, others in ((Effect.WIDENED, after, before), (Effect.NARROWED, before, after)):
        spare = Counter(line.text for line in others)
        for line in lines:
            spare[line.text] -= 1
            if spare[line.text] < 0:
                place = Place(line.text, offset=line.at.start)
                sides = (ABSENT, place) if lines is after else (place, ABSENT)
                yield Difference(effect, Area.RUNS, f"a shell line{owner}", *sides)


def _refusal(old: ParsedFile, new: ParsedFile) -> Difference:
    """A file that the harness refuses loses its limits, and one that it takes again gets its rights back."""
    entries = [side.entries[()] for side in (old, new) if side.entries]
    widens = len(entries) == 2 and any(each.has_access for each in entries)
    effect, area = (Effect.WIDENED, Area.ALLOWED) if widens else (Effect.CHANGED, Area.TOLD)
    verb = f"is not loaded, since {new.why_refused}" if new.why_refused else "is no longer refused"
    return Difference(effect, area, entries[-1].subject, ABSENT, Place({}), verb)
