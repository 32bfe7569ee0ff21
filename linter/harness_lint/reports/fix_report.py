"""What fixes did or would do, for people."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from harness_lint.engine.fixing import FixedFile
from harness_lint.reports.terminal import printable
from harness_lint.secrets.masking import MaskedText
from harness_lint.syntax.source import Source


def render_diff(fixed: FixedFile) -> str:
    """A unified diff of the masked texts."""
    from difflib import unified_diff

    old, new = fixed.before, fixed.after
    before = _masked_lines(old.source, old.masked)
    after = _masked_lines(new.source, MaskedText(new.source.text, new.secrets, earlier=old.masked))
    lines = unified_diff(before, after, f"a/{fixed.path}", f"b/{fixed.path}")
    return "".join(map(_shown, lines))


def describe_fixes(fixed: FixedFile, *, is_written: bool) -> Iterator[str]:
    if fixed.codes:
        yield printable(f"{'Fixed' if is_written else 'Would fix'} {fixed.path}: {_tally(fixed.codes)}")
        yield from (f"  {printable(note)}" for note in dict.fromkeys(fixed.notes))
    if fixed.refused:
        why = "its fix would change more than it should, such as a comment"
        yield printable(f"Left {_tally(fixed.refused)} in {fixed.path}: {why}.")


def _tally(codes: list[str]) -> str:
    return ", ".join(code if count == 1 else f"{code} ({count})" for code, count in Counter(codes).items())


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
