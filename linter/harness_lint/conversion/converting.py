"""Take each of the source's primitives to its fate."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from harness_lint.adapters.errors import LostError
from harness_lint.conversion.hooks import carry_hook
from harness_lint.conversion.instructions import carry_instruction
from harness_lint.conversion.item_conversion import Crossing
from harness_lint.conversion.named import carry_named
from harness_lint.conversion.outcome import Conversion, Outcome, unreadable
from harness_lint.conversion.plan import Check, Plan, Read
from harness_lint.conversion.servers import carry_server
from harness_lint.conversion.variables import Variables
from harness_lint.discovery.catalog import (
    Admits,
    Match,
    admit_all,
    catalog,
    could_be_loaded,
    harness_by_id,
    hook_code_of,
)
from harness_lint.discovery.items import Item, Kind, items_of
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import PLAIN_INSTRUCTIONS
from harness_lint.harnesses.harness import Harness
from harness_lint.manifests.redaction import redact_name
from harness_lint.secrets.masking import mask_found
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.values import Table
from harness_lint.tree.tree import Files

_CARRIERS: dict[Kind, Callable[[Crossing, Plan], bool]] = {
    "instruction": carry_instruction,
    "hook": carry_hook,
    "server": carry_server,
}
"""Each says whether it added anything, and raises LostError if it cannot."""


def convert(source: str, target: str, files: Mapping[str, str | bytes]) -> Conversion:
    """The files that give the target what the source has, and what became of each primitive.

    Raises InvalidInputError if a config file of the target cannot be added to.
    """
    table = Files.of(files)
    return convert_files(source, target, table, catalog(table))


def convert_files(
    source_id: str,
    target_id: str,
    files: Files,
    matches: Sequence[Match],
    *,
    admits: Admits = admit_all,
    read: Read | None = None,
    check: Check = lambda match: (),
    only: Callable[[str], bool] = lambda path: True,
) -> Conversion:
    """`matches` is the catalog of the files. `only` picks those of the source to convert."""
    source, target = harness_by_id(source_id), harness_by_id(target_id)
    if source is target:
        raise ValueError("the source and the target are the same harness")
    matches = [match for match in matches if not match.lookup.published]
    own = [match for match in matches if match.harness is source and only(match.site.path)]
    configs = list(_configs(matches))
    items = sorted((item for match in own for item in items_of(match)), key=_turn)
    plan = Plan(target, matches, files, read or files.get, check)
    variables = Variables(_users_of_variables(items, (each for each in matches if each.harness is target)))
    outcomes = [_outcome(Crossing(item, target, variables, configs), plan) for item in items]
    outcomes += _hook_code(source, filter(only, files.paths), admits)
    outcomes.sort(key=lambda outcome: (outcome.path, outcome.line))
    return Conversion(plan.files(), outcomes, dict(_settings(own)), plan.copied_from)


def _turn(item: Item) -> tuple[bool, bool]:
    """A folder's main instructions go first, so that rules and imported files follow them."""
    is_main = item.match.place is PLAIN_INSTRUCTIONS
    return not is_main, is_main and item.match.lookup.borrowed


def _users_of_variables(items: Sequence[Item], of_target: Iterable[Match]) -> list[Item]:
    """A server that the target has under a name of the source's may be an earlier conversion's."""
    users = [item for item in items if item.kind in ("hook", "server")]
    names = {item.name for item in users}
    others = (item for match in of_target for item in items_of(match) if item.kind == "server")
    return [*users, *(item for item in others if item.name not in names)]


def _outcome(crossing: Crossing, plan: Plan) -> Outcome:
    item = crossing.item
    outcome = partial(Outcome, item.kind, redact_name(item.name), mask_found(item.path), item.line)
    try:
        is_new = _carry(crossing, plan)
    except LostError as error:
        return outcome("lost", [mask_found(str(error))])
    except UnicodeEncodeError:
        return outcome("lost", ["it holds half of a character, as an escape that only JSON allows"])
    if not is_new:
        return outcome("already loaded")
    if any(location.match(item.path) for location in crossing.target.sometimes_reads):
        crossing.note(f"some of {crossing.target.title}'s programs read {item.path} too")
    return outcome("carried", [*map(mask_found, crossing.notes)], [*dict.fromkeys(crossing.to_set)])


def _carry(crossing: Crossing, plan: Plan) -> bool:
    item = crossing.item
    if isinstance(fault := item.match.parse(), Fault):
        raise unreadable(fault)
    if item.is_malformed:
        raise LostError(f"it is not in a shape that {crossing.source.title} reads")
    if item.origin in plan.loaded:
        return False
    if item.match.lookup.personal:
        raise LostError("the file is meant for one person, and its copy would be everyone's")
    if item.match.is_misplaced or could_be_loaded(item.project):
        raise LostError("it is in a folder that is no project's own")
    return _CARRIERS.get(item.kind, carry_named)(crossing, plan)


def _hook_code(source: Harness, paths: Iterable[str], admits: Admits) -> Iterator[Outcome]:
    for path, spot in hook_code_of(source, paths, admits):
        reason = f"it is code that only {source.title} can run"
        yield Outcome("hook", redact_name(spot.name), mask_found(path), 1, "lost", [reason])


def _configs(matches: Iterable[Match]) -> Iterator[tuple[Match, Table]]:
    for match in matches:
        if isinstance(match.place, ConfigFile) and not isinstance(document := match.parse(), Fault):
            yield match, document.value


def _settings(matches: Iterable[Match]) -> Iterator[tuple[str, list[str]]]:
    for match, config in _configs(matches):
        place = match.place
        assert isinstance(place, ConfigFile)
        carried = ("$schema", *place.instruction_keys, *place.instruction_name_keys)
        if keys := [key for key in place.extra_keys(config) if key not in carried]:
            yield mask_found(match.site.path), keys
