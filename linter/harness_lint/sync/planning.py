"""Work out how a repository's copies differ from what they should be. Nothing is written."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from harness_lint.conversion.converting import settings_of
from harness_lint.conversion.in_repository import checker_for
from harness_lint.conversion.outcome import NameTakenError, Outcome
from harness_lint.conversion.plan import FindingCodes
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.items import items_of
from harness_lint.engine.baseline import Baseline
from harness_lint.engine.lint import Job, Linter
from harness_lint.engine.rule import Rule
from harness_lint.errors import RunError
from harness_lint.formats.config_file import ConfigFile
from harness_lint.harnesses.harness import Harness
from harness_lint.project.project import Project
from harness_lint.project.scope import Scope
from harness_lint.sync.copies import Copy, hashes_of, mark_of
from harness_lint.sync.differences import Pair, State, compare
from harness_lint.sync.ownership import matching_copies, part_of_the_source, still_ours
from harness_lint.sync.present import Present, present_copies, without_copies
from harness_lint.sync.record import Record, read_records
from harness_lint.sync.wanted import Account, accounts_for, source_files, unreadable_configs
from harness_lint.syntax.values import Value, value_at


class Namesake(NamedTuple):
    """Something of a target's own that has the name of one of the source's, and other content."""

    path: str
    target: Harness
    outcome: Outcome

    @property
    def mark(self) -> str:
        return mark_of("namesake", self.outcome.kind, self.outcome.name)


class SyncPlan(NamedTuple):
    project: Project
    stored: Mapping[str, Record]
    """The records as the repository has them."""
    records: Mapping[str, Record]
    """Those that still hold, with the copies that are taken over."""
    accounts: Sequence[Account]
    settings: Mapping[str, Sequence[str]]
    """The source's settings that no target gets, by their file."""
    pairs: Sequence[Pair]
    replaced_hooks: Sequence[Copy]
    """The hooks that get no copy, since people have kept an edit of it."""

    @property
    def is_unfinished(self) -> bool:
        """Whether a copy is held back, or a whole config of the source cannot be read."""
        return any(pair.is_held for pair in self.pairs) or bool(unreadable_configs(self.accounts))

    @property
    def namesakes(self) -> list[Namesake]:
        return [
            Namesake(step.error.path, account.target, step.outcome)
            for account in self.accounts
            for step in account.steps
            if isinstance(step.error, NameTakenError) and step.error.path not in account.paths
        ]


def plan_sync(
    project: Project, rules: Sequence[Rule], *, force: bool = False, keep: Collection[str] = ()
) -> SyncPlan:
    """Raise DamagedRecordError or UnusableConfigError. The edited copies in `keep` become people's own."""
    stored = read_records(project.tree)
    if not keep:
        return _plan(project, rules, stored, stored, force)
    records = _without_edited(_plan(project, rules, stored, stored, force=False), keep)
    return _plan(project, rules, stored, records, force)


def mark_of_replaced(hook: Copy) -> str:
    return mark_of("replaced", *hook.keys, *hook.hashes)


def _plan(
    project: Project,
    rules: Sequence[Rule],
    stored: Mapping[str, Record],
    records: Mapping[str, Record],
    force: bool,
) -> SyncPlan:
    settings, tree = project.config.sync, project.tree
    assert settings
    recorded = {path for path, record in records.items() if record.copies}
    originals = part_of_the_source(settings.from_, project.graph, recorded)
    records = still_ours(records, settings.from_, originals, tree)
    present, bare = _taken_apart(project, records)
    if unrecorded := matching_copies(settings, bare.graph, originals):
        for copy in unrecorded:
            found = Record(copy.path, settings.from_, [copy])
            records[copy.path] = records.get(copy.path, found).joined(found)
        present, bare = _taken_apart(project, records)
    own = source_files(settings, bare.graph)
    accounts = list(accounts_for(settings, own, bare.graph, _checker(bare, rules, present)))
    wanted = [each for account in accounts for each in account.wanted]
    replaced = {
        each.copy
        for each in wanted
        if each.copy.path in records and mark_of_replaced(each.copy) in records[each.copy.path].own
    }
    pairs = compare(
        present, [each for each in wanted if each.copy not in replaced], accounts, tree, force=force
    )
    return SyncPlan(project, stored, records, accounts, settings_of(own), pairs, list(replaced))


def _taken_apart(project: Project, records: Mapping[str, Record]) -> tuple[list[Present], Project]:
    """Return the copies, and the project without them."""
    present = {path: present_copies(record, project.tree) for path, record in records.items()}
    tree = project.tree.with_files(
        {path: without_copies(records[path], found, project.tree) for path, found in present.items() if found}
    )
    # A conversion must come out the same whatever options a lint is given.
    config = replace(project.config.without_options, scope="project")
    return [each for found in present.values() for each in found], Project(tree, config)


def _checker(bare: Project, rules: Sequence[Rule], present: Iterable[Present]) -> FindingCodes:
    """A copy that is already there is not linted here: that is quicker, and a newer rule cannot remove it."""
    check = checker_for(
        Linter(Job(Scope(Path("/")), bare.tree, bare.config, rules, Baseline()), project=bare)
    )
    known = {(each.copy.path, each.hashes) for each in present if not each.is_edited}

    def unless_known(file: HarnessFile) -> Sequence[str]:
        return () if (file.path, hashes_of(_only_content(file))) in known else check(file)

    return unless_known


def _only_content(file: HarnessFile) -> Value:
    """Return a file's bytes, or for a config its one entry."""
    if not isinstance(file.format, ConfigFile):
        return file.source.data
    item = next(items_of(file))
    is_in_a_group = item.hook_entry and item.hook_entry.group
    return value_at(item.document.value, item.keys[:-2] if is_in_a_group else item.keys)


def _without_edited(plan: SyncPlan, paths: Collection[str]) -> dict[str, Record]:
    """Return the records without the edited copies at these paths. A skill is given up whole."""
    edited = [pair for pair in plan.pairs if pair.state is State.EDITED and pair.copy.path in paths]
    if unedited := set(paths).difference(pair.copy.path for pair in edited):
        raise RunError(f"--keep: {min(unedited)} holds no edited copy, so nothing is changed")
    skills = {pair.copy.skill for pair in edited}
    records = {
        path: record._replace(copies=[copy for copy in record.copies if copy.skill not in skills])
        for path, record in plan.records.items()
    }
    for hook in (pair.wanted.copy for pair in edited if pair.wanted and pair.copy.kind == "hook"):
        records[hook.path] = records[hook.path]._replace(
            own=records[hook.path].own | {mark_of_replaced(hook)}
        )
    return records
