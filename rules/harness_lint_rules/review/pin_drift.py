from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from harness_lint.engine.rule import Context, File, Problem, Project, Severity, rule
from harness_lint.harnesses import HARNESSES
from harness_lint.syntax.short_diff import first_changed_line, shortened, unified
from harness_lint.syntax.text import START_OF_FILE, Span
from harness_lint_rules.review._pins import review_of

if TYPE_CHECKING:
    from harness_lint.context.pins.drift import PinChange


def _paths(project: Project) -> Iterable[str]:
    pins = review_of(project)
    return pins.drift if pins else ()


@rule("PIN_DRIFT", Severity.ERROR, blames_other_files=True, also_checks=_paths)
def pin_drift(file: File, context: Context) -> Iterator[Problem]:
    """What a harness loads at its start differs from its committed pin.

    A pin is a committed record of those instructions and tools. They have changed, but no diff of a pin shows
    that to a reviewer.

    The rule runs once `harness-lint pin` has written pins. There is one finding for each changed file,
    however many harnesses load it, and none for what merely follows from it, such as a file that a new import
    brings in. A file that is gone or excluded is reported at its pin. A file that does not parse gets only
    the finding about that.

    Afterwards: reviewers see the change in the diff of the pins.

    Bad:
        # CLAUDE.md
        @docs/style.md
        # docs/style.md
        Use tabs.
        $ harness-lint pin
        # docs/style.md
        Use spaces.

    Good:
        $ harness-lint pin
    """
    pins = review_of(context.project)
    for changes in pins.drift.get(file.path, ()) if pins and (file.loads or not file.faults) else ():
        first, by_label = changes[0], {each.entry.label: each for each in changes}
        others = len(by_label) - 1
        diff = [
            line for label, each in by_label.items() for line in [f" {label}"] * bool(others) + _diff(each)
        ]
        for harness in dict.fromkeys(each.harness for each in changes):
            yield Problem(
                _place(first, file),
                _what_happened(first, file)
                + (f", and {others:,} more from that file changed" if others else ""),
                "if that is meant, run `harness-lint pin` and commit the pins with it",
                HARNESSES[harness],
                # A baseline that hides this change does not hide the next.
                identity="\n".join([first.entry.label, *diff]),
                diff=shortened(diff),
            )


def _what_happened(change: "PinChange", file: File) -> str:
    from harness_lint.context.part import Role

    what = "the " + change.entry.label.replace("`", '"')
    if not change.old:
        return f"{what} is not in the pins"
    if not (change.new or change.part) and change.old.role is Role.TOOL_LIST and file.path != change.pin:
        return f"{what} was removed, so the agent may now use every tool"
    if not change.new:
        return f"{what} is pinned, but is no longer loaded"
    return (
        f"{what} is loaded in a different order than its pin says"
        if change.old == change.new
        else f"{what} differs from its pin"
    )


def _diff(change: "PinChange") -> list[str]:
    old, new = (
        [*(f"({note})" for note in each.notes), *each.text.splitlines()] if each else []
        for each in (change.old, change.new)
    )
    return list(unified(old, new))


def _place(change: "PinChange", file: File) -> Span:
    old, new, part = change.old, change.new, change.part
    if file.path == change.pin:
        return old.at if old else START_OF_FILE
    if not part:
        return START_OF_FILE
    is_its_own_text = old and new and not part.name and old.text != new.text and part.role.is_prose
    line = part.line + (first_changed_line(old.text, new.text) if old and new and is_its_own_text else 0)
    lines = [each for each in list(file.source.lines)[:line] if each.end > each.start]
    return lines[-1] if lines else START_OF_FILE
