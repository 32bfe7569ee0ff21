"""Tell which copies must stay as they are, because a source of theirs has a mistake."""

from collections.abc import Sequence

from harness_lint.conversion.outcome import BrokenSourceError, CopyHasFindingError, NameTakenError, Step
from harness_lint.sync.copies import Copy
from harness_lint.sync.wanted import Account, unreadable_configs
from harness_lint.tree.tree import Tree


class BrokenSources:
    def __init__(self, accounts: Sequence[Account], tree: Tree) -> None:
        self._tree = tree
        self._steps: dict[tuple[str, str], list[Step]] = {}
        for account in accounts:
            for step in account.steps:
                self._steps.setdefault((account.target.id, step.outcome.path), []).append(step)
        self._unreadable_configs = unreadable_configs(accounts)

    def why_unusable(self, path: str, copy: Copy) -> str:
        """Return why the copy can no longer be made from this source file, or "" if that is meant."""
        steps, source = self._steps.get((copy.target, path), ()), self._tree.get(path)
        if step := next((each for each in steps if _blocks(each, copy)), None):
            return str(step.error)
        if steps or not source:
            return ""
        if self._unreadable_configs and copy.kind in ("instruction", "skill"):
            return f"{self._unreadable_configs[0]} may list it, and cannot be read"
        # A harness may take an empty file for an empty config, but more likely a program failed to write it.
        is_blank = path.endswith((".json", ".jsonc")) and not source.text.strip()
        return "it is empty; delete it, or write {} if that is meant" if is_blank else ""


def _blocks(step: Step, copy: Copy) -> bool:
    kind, name = step.outcome[:2]
    if isinstance(step.error, CopyHasFindingError):
        # A hook has no name, so one with a finding would hold back all the others of its event.
        return kind != "hook" and (kind != "server" or (kind, name) == (copy.kind, copy.name))
    return isinstance(step.error, BrokenSourceError) or (
        kind == "skill" and isinstance(step.error, NameTakenError)
    )
