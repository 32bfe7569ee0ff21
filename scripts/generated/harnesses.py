"""The page on where each harness looks, and on the events that it fires."""

from collections.abc import Iterator

from generated.markdown import codes, page, table
from harness_lint.discovery.items import kind_in, kind_of
from harness_lint.formats.config_file import ConfigFile
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness, Lookup
from harness_lint.spec.events import Moment

_HEAD = """\
# Harnesses

## Locations

A location counts in the root and in any folder below it. `<name>` is one segment of a path, and `<path>` is
several. A file in a *shared* location does not show that the harness is [in use](usage.md#which-files). One
that is *not inherited* is no part of the [context](pins.md) in a folder below.
"""
_EVENTS = """\
## Events

A neutral event is one that several harnesses have, each under its own name. [`matrix`](matrix.md) has a row
for each, and [`convert`](convert.md) translates between them.
"""


def harnesses_page() -> str:
    harnesses = HARNESSES.values()
    neutral = ([moment.value, *(_event(each, moment) for each in harnesses)] for moment in Moment)
    own = {each.title: codes(name for name in each.events if not each.events[name]) for each in harnesses}
    return page(
        _HEAD,
        *map(_locations, harnesses),
        _EVENTS,
        table(["neutral event", *(each.title for each in harnesses)], neutral),
        table(["harness", "events that no other has"], ([title, own[title]] for title in own if own[title])),
    )


def _event(harness: Harness, moment: Moment) -> str:
    return codes(name for name, own in harness.events.items() if own is moment) or "no"


def _locations(harness: Harness) -> str:
    """Locations of which the same is said share a row."""
    patterns: dict[tuple[str, str], list[str]] = {}
    in_a_plugin = harness.plugins.lookups if harness.plugins else ()
    for lookup in (*harness.lookups, *in_a_plugin):
        notes = ["from a plugin's folder"] if lookup in in_a_plugin else _notes(lookup)
        said = (", ".join(dict.fromkeys(_contents(lookup))) or "a list of plugins", "; ".join(notes))
        patterns.setdefault(said, []).append(lookup.location.pattern)
    if harness.hook_code:
        patterns["hooks, as code", "only searched for secrets"] = [each.pattern for each in harness.hook_code]
    if also := [each.pattern for each in harness.sometimes_reads]:
        patterns["another harness's files", "only some of its programs read them, so we leave them to it"] = (
            also
        )
    rows = ([codes(own), *said] for said, own in patterns.items())
    return f"### {harness.title} (`{harness.id}`)\n\n" + table(["location", "holds", "notes"], rows)


def _contents(lookup: Lookup) -> Iterator[str]:
    if not isinstance(place := lookup.place, ConfigFile):
        yield f"{kind_of(place)}s"
        return
    yield from (f"{kind_in(section)}s" for section in place.sections)
    yield from ["permissions"] * bool(place.access_keys)
    if keys := [*place.instruction_keys, *place.instruction_name_keys]:
        yield f"more instruction files under {codes(keys)}"


def _notes(lookup: Lookup) -> Iterator[str]:
    notes = {
        "shared": lookup.borrowed,
        "personal": lookup.personal,
        "[for others to install](plugins.md)": lookup.published,
        "not inherited": not lookup.inherited,
        "imported only in the root, and linted anywhere": lookup.root_only,
        "if imported, or for want of its other instruction files": lookup.needs_import,
        f"for want of `{lookup.unless_beside}`": lookup.unless_beside,
        f"not if its name starts with `{lookup.unless_name_starts}`": lookup.unless_name_starts,
        f"another tool's beside a bare `{lookup.foreign_beside}`": lookup.foreign_beside,
    }
    return (note for note, holds in notes.items() if holds)
