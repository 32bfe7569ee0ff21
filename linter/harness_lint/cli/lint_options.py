"""The options of `harness-lint check`."""

from collections.abc import Sequence
from typing import NamedTuple

WHOLE_REPORTS = ("json", "sarif", "gitlab", "markdown")
"""The formats that hold the findings of every severity."""
FORMATS = ("text", "concise", "github", *WHOLE_REPORTS)


class LintOptions(NamedTuple):
    paths: Sequence[str] = ()
    staged: bool = False
    staged_changes: bool = False
    user: bool = False
    stdin_filename: str | None = None
    form: str = "text"
    output: str | None = None
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    fail_on: str | None = None
    verbose: bool = False
    fix: bool = False
    unsafe_fixes: bool = False
    diff: bool = False
    no_baseline: bool = False
    config_file: str | None = None
    isolated: bool = False
    enforce: str | None = None


def plain_options(words: Sequence[str]) -> LintOptions | None:
    """Read the calls that hooks and scripts make, which then need not wait for click to be imported.

    Return None for any other call.
    """
    match words:
        case ["--staged-changes", *paths]:
            options = LintOptions(tuple(paths), staged_changes=True)
        case ["--format", form, *paths] | [*paths, "--format", form] if form in FORMATS:
            options = LintOptions(tuple(paths), form=form)
        case _:
            options = LintOptions(tuple(words))
    return None if any(path.startswith("-") for path in options.paths) else options
