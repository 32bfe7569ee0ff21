"""Compare two versions of one file, by the part that it plays."""

from collections.abc import Iterator

from harness_lint.review.change import Area, Effect
from harness_lint.review.contents import compare_contents
from harness_lint.review.difference import ABSENT, Difference, Place
from harness_lint.review.parsed_file import ParsedFile
from harness_lint.review.reviewed_file import ReviewedFile, Role
from harness_lint.review.texts import are_the_same, start_of_the_change
from harness_lint.syntax.faults import MAX_BYTES
from harness_lint.tree.tree import Tree


def compare_files(old: ReviewedFile | None, new: ReviewedFile | None) -> Iterator[Difference]:
    file = new or old
    assert file
    if old and new and are_the_same(old.source, new.source, but_for_a_bom=file.role is not Role.PARSED):
        return
    was, now = (Place(each.source) if each else ABSENT for each in (old, new))
    if file.role is Role.PARSED:
        before, after = (ParsedFile(each.readers if each else ()) for each in (old, new))
        yield from _parsed(before, after, was, now)
    elif file.role is Role.TEXT:
        yield from _text(file.subject, old, new)
    elif file.role is Role.UNREAD:
        yield Difference(Effect.WIDENED, Area.ALLOWED, file.subject, was, now)
    else:
        effect = Effect.WIDENED if new or file.is_a_guard else Effect.NARROWED
        yield Difference(effect, Area.RUNS, file.subject, was if new else Place({}), now)


def compare_starts(old: ReviewedFile, new: ReviewedFile, trees: tuple[Tree, Tree]) -> Iterator[Difference]:
    """A guard that cannot start lets everything pass, and a script that can start again runs."""
    before, after = _obstacle(old, trees[0]), _obstacle(new, trees[1])
    if old.scripts and new.scripts and bool(before) != bool(after):
        effect = Effect.NARROWED if after and not new.is_a_guard else Effect.WIDENED
        verb = f"can no longer start, since it {after}" if after else "can now start"
        yield Difference(effect, Area.RUNS, new.subject, Place({}), Place({}), verb)


def _obstacle(file: ReviewedFile, tree: Tree) -> str:
    source = file.source
    if any(each.interpreter == "" for each in file.scripts) and not tree.is_executable(source.path):
        return "is not executable"
    if not any(each.needs_lf for each in file.scripts) or source.is_binary:
        return ""
    has_crlf = b"\r\n" in source.head and not tree.has_lf_in_git(source.path)
    return "has CRLF or a byte order mark" if has_crlf or source.has_bom else ""


def _parsed(old: ParsedFile, new: ParsedFile, was: Place, now: Place) -> Iterator[Difference]:
    if old.unread != new.unread:
        entry = (new.entries or old.entries)[()]
        # Unread text is harmless in an instruction, and goes away with a skill or an agent.
        is_harmless = entry.kind == "instruction" or (not new.entries and not entry.adjusts_another)
        effect, area = (Effect.CHANGED, Area.TOLD) if is_harmless else (Effect.WIDENED, Area.ALLOWED)
        side, cause = ("", new.why_unread) if new.unread else (" in the base", old.why_unread)
        yield Difference(effect, area, entry.subject, was, now, "", f"and it cannot be read{side}: {cause}")
    if not new.is_unreadable:
        yield from compare_contents(old, new)


def _text(subject: str, old: ReviewedFile | None, new: ReviewedFile | None) -> Iterator[Difference]:
    was, now = (Place({}) if each else ABSENT for each in (old, new))
    if old and new and all(e.source.size <= MAX_BYTES and e.source.is_utf8_text for e in (old, new)):
        if (offset := start_of_the_change(old.source.text, new.source.text)) is None:
            return
        now = now._replace(offset=offset)
    yield Difference(Effect.CHANGED, Area.TOLD, subject, was, now)
