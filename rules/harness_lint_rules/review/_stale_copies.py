"""Put into words how a repository's copies differ from what a sync would make."""

import shlex
from collections.abc import Iterator
from typing import NamedTuple

from harness_lint.conversion.config_draft import UnusableConfigError
from harness_lint.conversion.outcome import label_of
from harness_lint.engine.rule import START_OF_FILE, Problem, Project, Severity, quoted
from harness_lint.harnesses import HARNESSES
from harness_lint.project.own_files import SYNC_FOLDER
from harness_lint.sync.differences import Pair, State
from harness_lint.sync.planning import Namesake, SyncPlan, plan_sync
from harness_lint.sync.record import DamagedRecordError
from harness_lint.sync.wanted import unreadable_configs
from harness_lint.syntax.values import KeyPath
from harness_lint.tree.tree import Tree
from harness_lint_rules import RULES

_SYNC = "run `harness-lint sync`, and commit what it changes"
_WHAT = {
    State.MISSING: "is missing",
    State.BEHIND: "is behind its source",
    State.LEFT_OVER: "is left over: the source no longer gives it",
    State.EDITED: "was edited, and differs from its source",
    State.BLOCKED: "cannot follow its source",
    State.IN_STEP: f"matches its source, but the record in {SYNC_FOLDER} does not say so",
}


class Stale(NamedTuple):
    path: str
    problem: Problem
    keys: KeyPath = ()


def stale_copies(project: Project) -> dict[str, list[Stale]]:
    try:
        found = list(_in_plan(plan_sync(project, RULES)))
    except DamagedRecordError as error:
        message = f"this record of `harness-lint sync` {error.cause}, so no copy is checked"
        found = [Stale(error.path, Problem(START_OF_FILE, message, error.remedy, identity="record"))]
    except UnusableConfigError as error:
        message = f"this file {error.cause}, so no copy is checked"
        found = [
            Stale(error.path, Problem(START_OF_FILE, message, f"correct it, then {_SYNC}", identity="config"))
        ]
    by_path: dict[str, list[Stale]] = {}
    for stale in () if project.tree.left_out else found:  # a sparse checkout may lack a source or a copy
        by_path.setdefault(stale.path, []).append(stale)
    return by_path


def _in_plan(plan: SyncPlan) -> Iterator[Stale]:
    """A skill is reported once, however many of its files differ in one way."""
    recorded = {(copy.place, copy.hashes) for record in plan.stored.values() for copy in record.copies}
    unreadable = set(unreadable_configs(plan.accounts))
    first: dict[object, Pair] = {}
    for pair in plan.pairs:
        copy = pair.copy
        is_fine = pair.state is State.IN_STEP and (copy.place, copy.hashes) in recorded
        has_its_own_finding = pair.state is State.BLOCKED and not unreadable.isdisjoint(copy.sources)
        if pair.state in _WHAT and not (
            is_fine or has_its_own_finding or _is_ignored(copy.path, plan.project.tree)
        ):
            first.setdefault((copy.skill, pair.state), pair)
    yield from map(_of_a_copy, first.values())
    for namesake in plan.namesakes:
        record = plan.stored.get(namesake.path)
        if not (record and namesake.mark in record.own) and plan.project.tree.get(namesake.path):
            yield _of_a_namesake(namesake)


def _is_ignored(path: str, tree: Tree) -> bool:
    """Git keeps such a copy out of a checkout, so nothing can be said about it there."""
    return not tree.get(path) and not tree.is_missing(path)


def _of_a_copy(pair: Pair) -> Stale:
    copy, state, entry = pair.copy, pair.state, pair.present and pair.present.entry
    target = HARNESSES[copy.target]
    advice = {
        State.EDITED: "make the edit in the source, or drop it, and run `harness-lint sync --force`; "
        f"to keep it here alone, run `harness-lint sync --keep {shlex.quote(copy.path)}`",
        State.BLOCKED: f"{pair.reason}; then {_SYNC}",
    }
    problem = Problem(
        START_OF_FILE,
        f"{target.title}'s copy of the {label_of(copy.kind, quoted(copy.name))} {_WHAT[state]}",
        advice.get(state, _SYNC),
        target,
        Severity.INFO if state is State.IN_STEP else None,
        # A baseline that hides this difference does not hide the next.
        identity=" ".join([state.name, *copy.keys, *(pair.wanted.copy if pair.wanted else copy).hashes]),
        other_paths=copy.sources,
        cause=copy.path if state in advice else f"{target.id} {state.name}",
    )
    return Stale(copy.path, problem, (*entry.keys, *(entry.position or ())[:1]) if entry else ())


def _of_a_namesake(namesake: Namesake) -> Stale:
    kind, name, source = namesake.outcome[:3]
    problem = Problem(
        START_OF_FILE,
        f"{namesake.target.title} has its own version of the {label_of(kind, quoted(name))} here, "
        "so it gets no copy",
        f"if that is an old copy, delete it; in either case, {_SYNC}",
        namesake.target,
        identity=namesake.mark,
        other_paths=(source,),
    )
    return Stale(namesake.path, problem)
