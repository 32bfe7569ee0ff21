"""Convert each primitive of the source harness, and record what became of it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from harness_lint.adapters.errors import NotConvertibleError
from harness_lint.conversion.already_loaded import what_is_ignored
from harness_lint.conversion.hooks import convert_hook
from harness_lint.conversion.instructions import convert_instruction
from harness_lint.conversion.item_conversion import ItemConversion
from harness_lint.conversion.named import convert_named
from harness_lint.conversion.outcome import Conversion, Outcome, unreadable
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
    harness_files = [harness_file for harness_file in harness_files if not harness_file.search_path.published]
    own = [
        harness_file
        for harness_file in harness_files
        if harness_file.harness is source
        and harness_file.search_path.ownership.is_imported
        and only(harness_file.path)
    ]
    configs = list(_configs(harness_files))
    items = sorted((item for harness_file in own for item in items_of(harness_file)), key=_conversion_order)
    plan = Plan(target, harness_files, tree, read or tree.get, check)
    variables = Variables(
        _users_of_variables(items, (each for each in harness_files if each.harness is target))
    )
    outcomes = [_outcome(ItemConversion(item, target, variables, configs), plan) for item in items]
    outcomes += _hook_code(source, tree, filter(only, tree.paths), admits)
    outcomes.sort(key=lambda outcome: (outcome.path, outcome.line))
    return Conversion(plan.files(), outcomes, dict(_settings(own)), plan.copied_from)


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


def _outcome(conversion: ItemConversion, plan: Plan) -> Outcome:
    item = conversion.item
    outcome = partial(Outcome, item.kind, redact_name(item.name), mask_found(item.path), item.line)
    try:
        is_new = _convert(conversion, plan)
    except NotConvertibleError as error:
        return outcome("lost", [mask_found(str(error))])
    except UnicodeEncodeError:
        return outcome("lost", ["it holds a lone surrogate, which only JSON can write"])
    if not is_new:
        shared = plan.loaded.get(item.origin)
        return outcome("already loaded", what_is_ignored(item, shared) if shared else ())
    return outcome("carried", [*map(mask_found, conversion.notes)], [*dict.fromkeys(conversion.to_set)])


def _convert(conversion: ItemConversion, plan: Plan) -> bool:
    item = conversion.item
    if isinstance(fault := item.file.parse(), Fault):
        raise unreadable(fault)
    if item.is_malformed:
        raise NotConvertibleError(f"it is not in a shape that {conversion.source.title} reads")
    if item.origin in plan.loaded:
        return False
    if item.file.search_path.personal:
        raise NotConvertibleError("the file is personal, and its copy would apply to everyone")
    if item.file.is_outside_the_root or could_be_loaded(item.project):
        raise NotConvertibleError("it is in an excluded folder, or inside a harness's own folder")
    return _CONVERTERS.get(item.kind, convert_named)(conversion, plan)


def _hook_code(source: Harness, tree: Tree, paths: Iterable[str], admits: Admits) -> Iterator[Outcome]:
    for path, path_match in hook_code_of(source, paths, tree, admits):
        reason = f"it is code that only {source.title} can run"
        yield Outcome("hook", redact_name(path_match.name), mask_found(path), 1, "lost", [reason])


def _configs(harness_files: Iterable[HarnessFile]) -> Iterator[tuple[HarnessFile, Table]]:
    for harness_file in harness_files:
        if isinstance(harness_file.format, ConfigFile) and not isinstance(
            document := harness_file.parse(), Fault
        ):
            yield harness_file, document.value


def _settings(harness_files: Iterable[HarnessFile]) -> Iterator[tuple[str, list[str]]]:
    for harness_file, config in _configs(harness_files):
        file_format = harness_file.format
        assert isinstance(file_format, ConfigFile)
        carried = ("$schema", *file_format.instruction_keys, *file_format.instruction_name_keys)
        if keys := [key for key in file_format.extra_keys(config) if key not in carried]:
            yield mask_found(harness_file.path), keys
