"""The messages that say what the fixes did, or would do."""

from collections import Counter
from collections.abc import Iterator

from harness_lint.engine.fixing import FixedFile
from harness_lint.reports.terminal import printable


def describe_fixes(fixed: FixedFile, *, is_written: bool) -> Iterator[str]:
    if fixed.codes:
        yield printable(f"{'Fixed' if is_written else 'Would fix'} {fixed.path}: {_tally(fixed.codes)}")
        yield from (f"  {printable(note)}" for note in dict.fromkeys(fixed.notes))
    if fixed.refused:
        why = "its fix would change more than it should, such as a comment"
        yield printable(f"Left {_tally(fixed.refused)} in {fixed.path}: {why}.")


def describe_not_named(fixed: FixedFile) -> str:
    why = "a file in the home folder is fixed only if the command names it"
    return printable(f"Left {_tally(fixed.codes)} in {fixed.path}: {why}.")


def _tally(codes: list[str]) -> str:
    return ", ".join(code if count == 1 else f"{code} ({count})" for code, count in Counter(codes).items())
