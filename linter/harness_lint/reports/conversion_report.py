"""The output of `harness-lint convert`: what was converted, and what was left out."""

from collections import Counter
from collections.abc import Iterator

from harness_lint.conversion.outcome import Conversion, Outcome
from harness_lint.harnesses.harness import Harness
from harness_lint.reports.terminal import printable
from harness_lint.reports.wording import counted
from harness_lint.secrets.masking import mask_found


def describe_conversion(
    conversion: Conversion, source: Harness, target: Harness, *, is_written: bool
) -> list[str]:
    return [printable(mask_found(line)) for line in _lines(conversion, source, target, is_written)]


def _lines(conversion: Conversion, source: Harness, target: Harness, is_written: bool) -> Iterator[str]:
    outcomes = conversion.outcomes
    carried = [each for each in outcomes if each.fate == "carried"]
    yield from _section("Left out:", [_with_notes(each) for each in outcomes if each.fate == "lost"])
    yield from _section("Carried over with a change:", [_with_notes(each) for each in carried if each.notes])
    shared = [_with_notes(each) for each in outcomes if each.fate == "already loaded" and each.notes]
    yield from _section("Already loaded, with a difference:", shared)
    settings = [f"{path}: {', '.join(keys)}" for path, keys in conversion.settings.items()]
    yield from _section(f"Not carried over, since they are settings of {source.title} itself:", settings)
    secrets = [f"{_named(each)}: {', '.join(each.variables)}" for each in carried if each.variables]
    yield from _section("No secret is copied. Set these environment variables:", secrets)
    if any(each.kind == "hook" for each in carried):
        yield f"Each hook's script will get {target.title}'s own input format, and must answer in its format."

    fates = Counter(each.fate for each in outcomes)
    tally = (
        f"{fates['carried']:,} carried, {fates['already loaded']:,} already loaded, {fates['lost']:,} lost"
    )
    yield f"{counted(len(outcomes), 'item')} of {source.title} for {target.title}: {tally}."
    files = counted(len(conversion.files), "file")
    if not conversion.files:
        yield "There is nothing to write."
    else:
        yield f"Wrote {files}." if is_written else f"With --write this changes {files}."


def _section(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(f"  {line}" for line in lines), ""] if lines else []


def _named(outcome: Outcome) -> str:
    kind = "MCP server" if outcome.kind == "server" else outcome.kind
    return f"{outcome.path}:{outcome.line}: {kind} {outcome.name}"


def _with_notes(outcome: Outcome) -> str:
    return f"{_named(outcome)}: {'; '.join(outcome.notes)}"
