"""Where a harness keeps each kind of primitive."""

from harness_lint.discovery.items import Kind, kind_in, kind_of
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import PLAIN_INSTRUCTIONS
from harness_lint.formats.file_format import Place
from harness_lint.formats.section import Section
from harness_lint.harnesses.harness import Harness, Lookup


def homes_of(harness: Harness, kind: Kind) -> list[Lookup]:
    """The locations that a new one can go to, the best first. For instructions, those of the rules."""
    if kind in ("hook", "server"):
        return _ranked([lookup for lookup in harness.lookups if sections_of(lookup.place, kind)])
    own = [lookup for lookup in harness.lookups if kind_of(lookup.place) == kind]
    return _ranked([lookup for lookup in own if lookup.place is not PLAIN_INSTRUCTIONS])


def main_instructions(harness: Harness, project: str = "") -> Lookup:
    own = (lookup for lookup in harness.lookups if lookup.place is PLAIN_INSTRUCTIONS)
    return _ranked([lookup for lookup in own if not (lookup.root_only and project)])[0]


def list_of_instructions(harness: Harness) -> Lookup | None:
    """The config file in which it takes a list of more instruction files."""
    own = [
        each for each in harness.lookups if isinstance(each.place, ConfigFile) and each.place.instruction_keys
    ]
    return next(iter(_ranked(own)), None)


def sections_of(place: Place, kind: Kind) -> list[Section]:
    return [each for each in place.sections if kind_in(each) == kind] if isinstance(place, ConfigFile) else []


def _ranked(lookups: list[Lookup]) -> list[Lookup]:
    return sorted((each for each in lookups if not each.personal), key=lambda lookup: not lookup.preferred)
