"""Convert each primitive of the source harness, and record what became of it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from harness_lint.adapters.errors import NotConvertibleError
from harness_lint.conversion.already_loaded import what_is_ignored
from harness_lint.conversion.deny_rules import DenyRuleConversion, rules_of
from harness_lint.conversion.guards import gaps_in_guard
from harness_lint.conversion.hooks import convert_hook
from harness_lint.conversion.instructions import convert_instruction
from harness_lint.conversion.item_conversion import ItemConversion
from harness_lint.conversion.named import convert_named
from harness_lint.conversion.outcome import (
    BrokenSourceError,
    Conversion,
    Outcome,
    Step,
    unreadable,
)
from harness_lint.conversion.plan import FindingCodes, Plan, ReadFile
from harness_lint.conversion.servers import convert_server
from harness_lint.conversion.variables import Variables
from harness_lint.discovery.candidates import could_be_loaded
from harness_lint.discovery.catalog import Admits, admit_all, catalog, hook_code_of
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.items import Item, PrimitiveKind, items_of
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS
from harness_lint.harnesses import harness_by_id
from harness_lint.harnesses.harness import Harness
from harness_lint.manifests.redaction import redact_name
from harness_lint.secrets.masking import mask_found
from harness_lint.spec.denials import Denial
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.values import Table
from harness_lint.tree.tree import Tree

_CONVERTERS: dict[PrimitiveKind, Callable[[ItemConversion, Plan], bool]] = {
    "instruction": convert_instruction,
    "hook": convert_hook,
    "server": convert_server,
}
"""Each converter returns whether it added anything, or raises NotConvertibleError."""


def convert(source: str, target: str, files: Mapping[str, str | bytes]) -> Conversion:
    """Convert one harness's files for another. Return the new files, and what became of each primitive.

    Raises InvalidInputError if entries cannot be added to one of the target's config files.
    """
    table = Tree.of(files)
    return convert_files(source, target, table, catalog(table))


def convert_files(
    source_id: str,
    target_id: str,
    tree: Tree,
    harness_files: Sequence[HarnessFile],
    *,
    admits: Admits = admit_all,
    read: ReadFile | None = None,
    check: FindingCodes = lambda harness_file: (),
    only: Callable[[str], bool] = lambda path: True,
) -> Conversion:
    """Convert within a tree.

    `harness_files` is the tree's catalog, and `only` picks the source's paths to convert.
    """
    source, target = harness_by_id(source_id), harness_by_id(target_id)
    if source is target:
        raise ValueError("the source and the target are the same harness")
    own = [each for each in files_to_convert(source, harness_files) if only(each.path)]
    plan = Plan(target, harness_files, tree, read or tree.get, check)
    steps = [
        *convert_into(plan, own, harness_files),
        *hook_code(source, tree, filter(only, tree.paths), admits),
    ]
    return Conversion(
        plan.files(), [step.outcome for step in in_source_order(steps)], settings_of(own), plan.copied_from
    )


def files_to_convert(source: Harness, harness_files: Iterable[HarnessFile]) -> list[HarnessFile]:
    return [
        each
        for each in harness_files
        if each.harness is source
        and each.search_path.ownership.is_imported
        and not each.search_path.published
    ]


def convert_into(
    plan: Plan,
    own: Sequence[HarnessFile],
    harness_files: Iterable[HarnessFile],
    *,
    for_a_sync: bool = False,
) -> list[Step]:
    """Add the primitives of the source's `own` files to the plan. For a sync, its deny rules follow them."""
    configs: dict[str, list[tuple[HarnessFile, Table]]] = {}
    for config, values in _configs(each for each in harness_files if not each.search_path.published):
        configs.setdefault(config.project, []).append((config, values))
    items = sorted((item for harness_file in own for item in items_of(harness_file)), key=_conversion_order)
    variables = Variables(_users_of_variables(items, plan.own_files))
    rules = rules_of(own) if for_a_sync else []
    denials: dict[str, dict[Denial, str]] = {}
    for rule in rules:
        denials.setdefault(rule.file.project, {}).update(
            dict.fromkeys(rule.denials, mask_found(rule.file.path))
        )
    conversions = (
        ItemConversion(
            item,
            plan.target,
            variables,
            configs.get(item.project, []),
            for_a_sync,
            denials.get(item.project, {}),
        )
        for item in items
    )
    return [*(_step(each, plan) for each in conversions), *map(DenyRuleConversion(plan).step_for, rules)]


def in_source_order(steps: Iterable[Step]) -> list[Step]:
    return sorted(steps, key=lambda step: (step.outcome.path, step.outcome.line))


def _conversion_order(item: Item) -> tuple[bool, bool]:
    """Sort a folder's main instruction file first, so that rules and imported files are appended after it."""
    is_main = item.file.format is MAIN_INSTRUCTIONS
    return not is_main, is_main and not item.file.search_path.ownership.is_own


def _users_of_variables(items: Sequence[Item], of_target: Iterable[HarnessFile]) -> list[Item]:
    """Return the hooks and MCP servers whose variable names are taken.

    A target's server with the name of one of the source's does not count, since an earlier conversion may
    have written it.
    """
    users = [item for item in items if item.kind in ("hook", "server")]
    names = {item.name for item in users}
    others = (item for harness_file in of_target for item in items_of(harness_file) if item.kind == "server")
    return [*users, *(item for item in others if item.name not in names)]


def _step(conversion: ItemConversion, plan: Plan) -> Step:
    item, start = conversion.item, len(plan.additions)
    outcome = partial(Outcome, item.kind, redact_name(item.name), mask_found(item.path), item.line)
    try:
        if _convert(conversion, plan):
            notes, variables = [*map(mask_found, conversion.notes)], [*dict.fromkeys(conversion.to_set)]
            step = Step(outcome("carried", notes, variables), gaps=conversion.gaps)
        else:
            notes = what_is_ignored(item, shared) if (shared := plan.loaded.get(item.origin)) else []
            step = Step(outcome("already loaded", notes or ()), gaps=[*notes, *conversion.gaps])
    except NotConvertibleError as error:
        step = Step(outcome("lost", [mask_found(str(error))]), error=error)
    except UnicodeEncodeError:
        step = Step(outcome("lost", ["it holds a lone surrogate, which only JSON can write"]))
    gaps = gaps_in_guard(item, step, plan.target) if conversion.for_a_sync else ()
    return step._replace(additions=plan.additions[start:], gaps=gaps, more_sources=conversion.more_sources)


def _convert(conversion: ItemConversion, plan: Plan) -> bool:
    item = conversion.item
    if isinstance(fault := item.file.parse(), Fault):
        raise unreadable(fault)
    if item.is_malformed:
        raise BrokenSourceError(f"it is not in a shape that {conversion.source.title} reads")
    if item.origin in plan.loaded:
        return False
    if item.file.search_path.personal:
        raise NotConvertibleError("the file is personal, and its copy would apply to everyone")
    if item.file.is_outside_the_root or could_be_loaded(item.project):
        raise NotConvertibleError("it is in an excluded folder, or inside a harness's own folder")
    if conversion.for_a_sync and not all(map(_can_be_recorded, [item.name, item.path, *item.supporting])):
        raise NotConvertibleError("its name, or that of one of its files, holds a secret or is not UTF-8")
    return _CONVERTERS.get(item.kind, convert_named)(conversion, plan)


def _can_be_recorded(name: str) -> bool:
    return name.encode(errors="ignore").decode() == name == mask_found(name)


def hook_code(source: Harness, tree: Tree, paths: Iterable[str], admits: Admits) -> Iterator[Step]:
    for path, path_match in hook_code_of(source, paths, tree, admits):
        reason = f"it is code that only {source.title} can run"
        yield Step(Outcome("hook", redact_name(path_match.name), mask_found(path), 1, "lost", [reason]))


def _configs(harness_files: Iterable[HarnessFile]) -> Iterator[tuple[HarnessFile, Table]]:
    for harness_file in harness_files:
        if isinstance(harness_file.format, ConfigFile) and not isinstance(
            document := harness_file.parse(), Fault
        ):
            yield harness_file, document.value


def settings_of(harness_files: Iterable[HarnessFile]) -> dict[str, list[str]]:
    """Return the keys that are not converted, by the path of their config file."""
    settings = {}
    for harness_file, config in _configs(harness_files):
        file_format = harness_file.format
        assert isinstance(file_format, ConfigFile)
        carried = ("$schema", *file_format.instruction_keys, *file_format.instruction_name_keys)
        if keys := [key for key in file_format.extra_keys(config) if key not in carried]:
            settings[mask_found(harness_file.path)] = keys
    return settings
