"""Convert the source for each target, in a tree that has no copies, to learn which copies there should be."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from harness_lint.conversion.converting import convert_into, files_to_convert, hook_code, in_source_order
from harness_lint.conversion.outcome import Addition, NameTakenError, Step
from harness_lint.conversion.plan import FindingCodes, Plan
from harness_lint.discovery.graph import LoadGraph
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.status import Status
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.project.config import SyncConfig
from harness_lint.sync.copies import Copy, hashes_of
from harness_lint.tree.patterns import Patterns


class Wanted(NamedTuple):
    copy: Copy
    addition: Addition
    mode_of: str | None = None
    """The supporting file whose mode the copy has."""


class Account(NamedTuple):
    """What one target gets of each thing in the source."""

    target: Harness
    steps: Sequence[Step]
    wanted: Sequence[Wanted]
    paths: Collection[str]
    """The files that are wholly copies, for this target or an earlier one."""


def unreadable_configs(accounts: Iterable[Account]) -> list[str]:
    """Return the source's config files that do not parse."""
    outcomes = (step.outcome for account in accounts for step in account.steps)
    return [*dict.fromkeys(each.path for each in outcomes if each.kind == "file")]


def targets_of(settings: SyncConfig) -> list[Harness]:
    """In this order, a harness that loads another's copies comes after it, and so needs none of its own."""
    return [harness for harness in HARNESSES.values() if harness.id in settings.to]


def source_files(settings: SyncConfig, graph: LoadGraph) -> list[HarnessFile]:
    """An instruction file that the source finds but does not load is some other harness's."""
    excluded = Patterns(settings.exclude)
    files = files_to_convert(HARNESSES[settings.from_], graph.harness_files)
    return [each for each in files if not excluded.match(each.path) and not _is_hidden(each, graph)]


def accounts_for(
    settings: SyncConfig, own: Sequence[HarnessFile], bare: LoadGraph, check: FindingCodes
) -> Iterator[Account]:
    """`own` are the source's files, and `bare` is the load graph of the tree without its copies."""
    excluded = Patterns(settings.exclude)
    candidates = (path for path in bare.candidates if not excluded.match(path))
    code = list(hook_code(HARNESSES[settings.from_], bare.tree, candidates, bare.admits))
    paths: set[str] = set()
    planned: dict[str, bytes] = {}
    for target in targets_of(settings):
        graph = LoadGraph(bare.tree.with_files(planned), bare.admits) if planned else bare
        plan = Plan(
            target,
            graph.harness_files,
            graph.tree,
            graph.tree.get_even_if_ignored,
            check,
            bare.tree.real_path,
        )
        steps = convert_into(plan, own, graph.harness_files, for_a_sync=True)
        steps = [_if_shared(step, planned) for step in steps]
        wanted = wanted_by(steps, plan)
        paths = {*paths, *(each.copy.path for each in wanted if not each.copy.keys)}
        yield Account(target, in_source_order([*steps, *code]), wanted, paths)
        planned |= plan.values_as_files()


def wanted_by(steps: Iterable[Step], plan: Plan) -> list[Wanted]:
    """A file that several steps add to is one copy, with the last step's text."""
    wanted: dict[object, Wanted] = {}
    for step in steps:
        kind, name, source = step.outcome[:3]
        for addition in step.additions:
            path, value, keys, is_member = addition
            # A list's member is known by its hashes. Any other copy is hashed below, once its text is final.
            hashes = hashes_of(value) if is_member else ()
            copy = Copy(path, keys, is_member, plan.target.id, kind, name, (), hashes)
            first = wanted[copy.place].copy if copy.place in wanted else copy
            sources = tuple(dict.fromkeys([*first.sources, source, *step.more_sources]))
            wanted[copy.place] = Wanted(first._replace(sources=sources), addition, plan.copied_from.get(path))
    return [
        each
        if each.copy.is_member
        else each._replace(copy=each.copy._replace(hashes=hashes_of(each.addition.value)))
        for each in wanted.values()
    ]


def _if_shared(step: Step, planned: Collection[str]) -> Step:
    """If the namesake is the copy for an earlier target, this target loads that one too."""
    if isinstance(step.error, NameTakenError) and step.error.path in planned and step.outcome.kind == "skill":
        return Step(step.outcome._replace(fate="already loaded", notes=()))
    return step


def _is_hidden(file: HarnessFile, graph: LoadGraph) -> bool:
    instruction = graph.instruction_for(file) if file.search_path.ownership.is_fallback else None
    return bool(instruction and instruction.status is Status.HIDDEN)
