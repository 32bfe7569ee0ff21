"""The output of `harness-lint sync`: what each target lacks, what changed, and what was held back."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import pairwise

from harness_lint.conversion.outcome import Outcome, Step, label_of
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.project.own_files import SYNC_FOLDER
from harness_lint.reports.conversion_report import cautions, losses, section, settings_left, tally, with_notes
from harness_lint.reports.terminal import printable
from harness_lint.reports.wording import counted
from harness_lint.secrets.masking import mask_found
from harness_lint.sync.changes import Changes
from harness_lint.sync.differences import Pair, State
from harness_lint.sync.planning import SyncPlan
from harness_lint.sync.wanted import Account
from harness_lint.tree.writing import NewContent


def describe_sync(plan: SyncPlan, changes: Changes, advice: Sequence[str], *, is_written: bool) -> list[str]:
    """What needs the reader's attention comes last."""
    assert plan.project.config.sync
    source = HARNESSES[plan.project.config.sync.from_]
    lines = [
        *(line for account in plan.accounts for line in _account(account, source, plan)),
        *settings_left(f"Of these settings of {source.title}, only deny rules are carried:", plan.settings),
        *(line for account in plan.accounts for line in _missing_protection(account)),
        *(f"{_verb(each, is_written)} {each.path}" for each in changes.copies),
        *_closing(plan, changes, is_written),
        *advice,
        *_held_back(plan.pairs),
    ]
    # Drop an empty line that follows another, which happens when there are no changes to list.
    return [printable(mask_found(line)) for above, line in pairwise(["", *lines]) if above or line]


def _account(account: Account, source: Harness, plan: SyncPlan) -> Iterator[str]:
    target, outcomes = account.target, [step.outcome for step in account.steps]
    namesakes = [each.outcome for each in plan.namesakes if each.target is target]
    told = set(map(id, namesakes))
    others = (step for step in account.steps if id(step.outcome) not in told)
    details = [
        *losses(list(map(_without_gaps, others))),
        *section(
            f"Not copied, since {target.title} has its own. To get a copy, delete that and sync again:",
            list(map(with_notes, namesakes)),
        ),
        *cautions(outcomes, target),
    ]
    deny_list = target.deny_list
    if deny_list and deny_list.only_in and any(each.copy.kind == "deny rule" for each in account.wanted):
        details.append(f"{target.title} obeys deny rules only in {deny_list.only_in}.")
    yield tally(outcomes, source, target)
    yield from (f"  {line}" for line in details if line)
    yield ""


def _without_gaps(step: Step) -> Outcome:
    """A missing protection has a section of its own."""
    return step.outcome._replace(notes=[each for each in step.outcome.notes if each not in step.gaps])


def _missing_protection(account: Account) -> list[str]:
    lines = [with_notes(step.outcome._replace(notes=step.gaps)) for step in account.steps if step.gaps]
    return section(f"This protection is missing in {account.target.title}:", lines)


def _verb(change: NewContent, is_written: bool) -> str:
    if change.content is None:
        return "Deleted" if is_written else "Would delete"
    if change.was is None:
        return "Added" if is_written else "Would add"
    return "Updated" if is_written else "Would update"


def _closing(plan: SyncPlan, changes: Changes, is_written: bool) -> Iterator[str]:
    stored = {copy.place for record in plan.stored.values() for copy in record.copies}
    if taken := sum(copy.place not in stored for record in plan.records.values() for copy in record.copies):
        verb = "Took" if is_written else "Would take"
        yield f"{verb} over {counted(taken, 'copy', 'copies')} that matched the source."
    if changes.rounds:
        yield f"Commit the copies with their record, {SYNC_FOLDER}." if is_written else "Nothing was written."
    elif not plan.is_unfinished:
        yield "Every copy is up to date."


def _held_back(pairs: Sequence[Pair]) -> Iterator[str]:
    blocked = [f"{_named(each)}: {each.reason}" for each in pairs if each.state is State.BLOCKED]
    edited = [each for each in pairs if each.state is State.EDITED]
    if blocked:
        yield from ["", *section("Left as it is, until its source can be converted again:", blocked)[:-1]]
    if edited:
        lines = [
            f"{_named(each)}, from {', '.join(each.copy.sources)}"
            + ("" if each.wanted else ", which no longer gives it")
            for each in edited
        ]
        yield from ["", *section("Left as it is, since somebody edited the copy:", lines)[:-1]]
        path = shlex.quote(edited[0].copy.path)
        yield "To keep an edit for every harness, make it in the source, and run `harness-lint sync --force`."
        yield f"To keep it for this harness alone, run `harness-lint sync --keep {path}`."
        yield "To drop it, run `harness-lint sync --force`."


def _named(pair: Pair) -> str:
    copy = pair.copy
    return f"{copy.path}: {label_of(copy.kind, copy.name)}"
