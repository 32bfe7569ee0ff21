"""A unified diff of masked texts."""

from itertools import pairwise

from harness_lint.project.file import File
from harness_lint.reports.terminal import printable
from harness_lint.secrets.masking import MaskedText
from harness_lint.syntax.source import Source


def masked_diff(path: str, old: File | None, new: File) -> str:
    """Return a diff with secrets masked, including those of the old text wherever they now are.

    `old` is None for a new file.
    """
    from difflib import unified_diff

    if new.source.is_binary and not old:
        return printable(f"Binary files /dev/null and b/{path} differ") + "\n"
    before = _masked_lines(old.source, old.masked) if old else []
    after = _masked_lines(new.source, new.masked_after(old.masked) if old else new.masked)
    return "".join(map(_shown, unified_diff(before, after, f"a/{path}" if old else "/dev/null", f"b/{path}")))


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
