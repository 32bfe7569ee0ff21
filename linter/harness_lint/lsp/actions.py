"""The fixes and the ignore comment, as edits for the editor to make."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness_lint.engine.findings import LocatedFinding
from harness_lint.engine.fixing import fix_file, with_one_fix
from harness_lint.engine.rule import Safety
from harness_lint.lsp.workspace import Checked
from harness_lint.project.file import File
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Edit, Span, difference, newline_of, splice

_IN_PROSE, _HASH, _SLASHES = "<!-- {} -->", "# {}", "// {}"
_IN_A_SCRIPT = {
    **dict.fromkeys(("sh", "bash", "zsh", "ps1", "py", "rb", "pl", "yml", "yaml", "toml"), _HASH),
    **dict.fromkeys(("js", "mjs", "cjs", "ts", "mts", "go"), _SLASHES),
}


class Action(NamedTuple):
    title: str
    edits: Sequence[Edit]
    is_preferred: bool = False


def actions_for(checked: Checked, found: LocatedFinding) -> Iterator[Action]:
    file, finding = checked.result.file, found.finding
    if (fixed := with_one_fix(file, found)) and (edits := _edits_between(file, fixed)):
        is_safe = finding.fix is Safety.SAFE
        yield Action(
            f"Fix {finding.code}" + " (changes what the harness does)" * (not is_safe), edits, is_safe
        )
    if comment := next((each for each in _comments_for(found, file) if _only_hides(checked, each)), None):
        yield Action(f"Ignore {finding.code} here", [comment])


def all_safe_fixes(checked: Checked) -> Iterator[Action]:
    fixed = fix_file(checked.linter, checked.result, [Safety.SAFE])
    if edits := _edits_between(fixed.before, fixed.after.source):
        yield Action("Make harness-lint's safe fixes", edits)


def _edits_between(file: File, fixed: Source) -> list[Edit]:
    """Return edits that change only the text around the secrets, so that no edit holds one.

    The list is empty if the fix moves a secret.
    """
    old, new = file.source.text, fixed.text
    edits, old_done, new_done = [], 0, 0
    for hidden in (*File(fixed).masked_after(file.masked).hidden, None):
        at = old.find(hidden.of(new), old_done) if hidden else len(old)
        if at < 0:
            return []
        kept = hidden or Span(len(new), len(new))
        span, text = difference(old[old_done:at], new[new_done : kept.start])
        if text or span.end > span.start:
            edits.append(_between_characters(span.shifted(old_done), text, old))
        old_done, new_done = at + kept.end - kept.start, kept.end
    return edits


def _between_characters(span: Span, text: str, old: str) -> Edit:
    """An editor has no position inside a CRLF."""
    before, after = (old[offset - 1 : offset + 1] == "\r\n" for offset in span)
    return Span(span.start - before, span.end + after), "\r" * before + text + "\n" * after


def _comments_for(found: LocatedFinding, file: File) -> Iterator[Edit]:
    """Yield each comment that may be right, on a line above the finding."""
    text, line = file.source.text, file.source.lines.around(found.at.start)
    written = line.of(text)
    if written.startswith("#!") or text[: line.start].rstrip("\r\n").endswith("\\"):
        return
    indent = written.removesuffix(written.lstrip())
    words = f"harness-lint: ignore {found.finding.code}"
    for form in _forms_of_comment(file, line.start):
        if form == _IN_PROSE and written.lstrip().startswith("|"):  # a line of its own would end a table
            yield Span(line.end, line.end), " " + form.format(words)
        else:
            yield Span(line.start, line.start), indent + form.format(words) + newline_of(text)


def _forms_of_comment(file: File, offset: int) -> list[str]:
    if file.document and offset < file.document.body_start:
        return [_HASH, _SLASHES]
    if file.is_markdown:
        return [_HASH, _IN_PROSE]  # the first counts only in a block of code
    by_name = _IN_A_SCRIPT.get(file.path.rpartition(".")[2])
    return [by_name] if by_name else [_HASH] * file.source.text.startswith("#!")


def _only_hides(checked: Checked, comment: Edit) -> bool:
    """Whether the comment hides the finding, causes no other, and changes no value."""
    before = checked.result
    after = checked.linter.check_as(
        before.file, before.file.source.with_text(splice(before.file.source.text, [comment]))
    )
    known = {each.finding.code for each in before.findings}
    is_harmless = _values(after.file) == _values(before.file) and all(
        each.finding.code in known for each in after.findings
    )
    return is_harmless and after.suppressed > before.suppressed


def _values(file: File) -> list[object]:
    return [load.document.value for load in file.loads]
