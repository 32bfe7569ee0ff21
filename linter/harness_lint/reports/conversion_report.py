"""The output of `harness-lint convert`: what was converted, and what was left out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from harness_lint.conversion.outcome import Conversion, Outcome, label_of
from harness_lint.harnesses.harness import Harness
from harness_lint.reports.terminal import printable
from harness_lint.reports.wording import counted
from harness_lint.secrets.masking import mask_found


def describe_conversion(
    conversion: Conversion, source: Harness, target: Harness, *, is_written: bool
) -> list[str]:
    files = counted(len(conversion.files), "file")
    closing = f"Wrote {files}." if is_written else f"With --write this changes {files}."
    lines = [
        *losses(conversion.outcomes),
        *settings_left(
            f"Not carried over, since they are settings of {source.title} itself:", conversion.settings
        ),
        *cautions(conversion.outcomes, target),
        tally(conversion.outcomes, source, target),
        closing if conversion.files else "There is nothing to write.",
    ]
    return [printable(mask_found(line)) for line in lines]


def losses(outcomes: Sequence[Outcome]) -> Iterator[str]:
    headings = {
        "lost": "Left out:",
        "carried": "Carried over with a change:",
        "already loaded": "Already loaded, with a difference:",
    }
    for fate, heading in headings.items():
        yield from section(
            heading, [with_notes(each) for each in outcomes if each.fate == fate and each.notes]
        )


def settings_left(heading: str, settings: Mapping[str, Sequence[str]]) -> list[str]:
    return section(heading, [f"{path}: {', '.join(keys)}" for path, keys in settings.items()])


def cautions(outcomes: Sequence[Outcome], target: Harness) -> Iterator[str]:
    carried = [each for each in outcomes if each.fate == "carried"]
    secrets = [f"{_named(each)}: {', '.join(each.variables)}" for each in carried if each.variables]
    yield from section("No secret is copied. Set these environment variables:", secrets)
    if any(each.kind == "hook" for each in carried):
        yield f"Each hook's script will get {target.title}'s own input format, and must answer in its format."


def tally(outcomes: Sequence[Outcome], source: Harness, target: Harness) -> str:
    fates = Counter(each.fate for each in outcomes)
    counts = (
        f"{fates['carried']:,} carried, {fates['already loaded']:,} already loaded, {fates['lost']:,} lost"
    )
    return f"{counted(len(outcomes), 'item')} of {source.title} for {target.title}: {counts}."


def section(heading: str, lines: Sequence[str]) -> list[str]:
    return [heading, *(f"  {line}" for line in lines), ""] if lines else []


def with_notes(outcome: Outcome) -> str:
    return f"{_named(outcome)}: {'; '.join(outcome.notes)}"


def _named(outcome: Outcome) -> str:
    return f"{outcome.path}:{outcome.line}: {label_of(outcome.kind, outcome.name)}"
