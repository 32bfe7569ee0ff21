"""A unified diff of masked texts."""

from collections.abc import Sequence
from itertools import pairwise

from harness_lint.engine.lint import Job
from harness_lint.engine.parallel import map_on_cores
from harness_lint.project.file import File
from harness_lint.reports.terminal import printable
from harness_lint.secrets.masking import MaskedText, mask_found
from harness_lint.syntax.source import Source
from harness_lint.tree.writing import NewContent

_LARGEST_SHOWN = 1 << 20


def diff_of_changes(changes: Sequence[NewContent], job: Job) -> list[str]:
    """Return one diff for each file. Joined, those of thousands would take much memory."""
    job.progress.start("Comparing files", len(changes))
    return map_on_cores(_diff_of_change, changes, job.cores, job.progress)


def _diff_of_change(change: NewContent) -> str:
    path = mask_found(change.path)
    old, new = (
        None if data is None else File(Source(change.path, data)) for data in (change.was, change.content)
    )
    sources = [each.source for each in (old, new) if each]
    is_large = any(each.size > _LARGEST_SHOWN for each in sources)
    if not is_large and not any(each.is_binary for each in sources):
        return masked_diff(path, old, new)
    return (
        printable(
            "{} files {} and {} differ".format("Large" if is_large else "Binary", *_names(path, old, new))
        )
        + "\n"
    )


def masked_diff(path: str, old: File | None, new: File | None) -> str:
    """Return a diff with secrets masked, including those of the old text wherever they now are.

    `old` is None for a new file, and `new` for a deleted one.
    """
    from difflib import unified_diff

    before = _masked_lines(old.source, old.masked) if old else []
    after = _masked_lines(new.source, new.masked_after(old.masked) if old else new.masked) if new else []
    return "".join(map(_shown, unified_diff(before, after, *_names(path, old, new))))


def _names(path: str, old: File | None, new: File | None) -> tuple[str, str]:
    return f"a/{path}" if old else "/dev/null", f"b/{path}" if new else "/dev/null"


def _masked_lines(source: Source, masked: MaskedText) -> list[str]:
    lines = list(source.lines)
    breaks = [source.text[line.end : after.start] for line, after in pairwise(lines)]
    quoted = (masked.quote(line) + ending for line, ending in zip(lines, [*breaks, ""], strict=True))
    return list(filter(None, quoted))


def _shown(line: str) -> str:
    text = line.rstrip("\r\n")
    ending = line[len(text) :]
    if not ending:
        return printable(text, tab="\t") + "\n\\ No newline at end of file\n"
    return printable(text, tab="\t") + ending.removesuffix("\n") + "\n"
