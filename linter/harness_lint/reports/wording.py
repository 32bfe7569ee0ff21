"""Phrases that several reports share."""

from collections.abc import Iterable

from harness_lint.engine.result import Finding, HiddenCounts, counts_of

_PLACES_SHOWN = 3


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def severity_counts(findings: Iterable[Finding]) -> list[str]:
    """Return phrases such as "2 errors". A severity with no findings is left out."""
    return [counted(count, severity.value) for severity, count in counts_of(findings).items() if count]


def named_counts(findings: Iterable[Finding]) -> dict[str, int]:
    """Count the findings under the names in the JSON report and the Action, such as "errors"."""
    return {f"{severity.value}s": count for severity, count in counts_of(findings).items()}


def message_with_help(finding: Finding) -> str:
    """Join a finding's message, help and diff, for a format that has only one field for them."""
    return "\n".join([f"{finding.message}. Help: {finding.help}", *finding.diff, *other_places(finding)])


def other_places(finding: Finding, *, lists_all: bool = False) -> list[str]:
    """Return a line that says where else the finding's cause shows, or no line."""
    shown = finding.repeats if lists_all else finding.repeats[:_PLACES_SHOWN]
    places = ", ".join(f"{each.path}:{each.start.line}" for each in shown)
    more = len(finding.repeats) - len(shown)
    return [f"also at {places}" + f" and {counted(more, 'more place')}" * bool(more)] if shown else []


def hidden_counts(hidden: HiddenCounts) -> str:
    """Return a sentence about the hidden findings and files, or "" if there are none."""
    parts = {
        f"{counted(hidden.suppressed, 'finding')} hidden by comments": hidden.suppressed,
        f"{counted(hidden.baselined, 'finding')} hidden by the baseline": hidden.baselined,
        f"{counted(hidden.stale, 'stale entry', 'stale entries')} in the baseline": hidden.stale,
        f"{counted(hidden.excluded, 'file')} excluded by the config": hidden.excluded,
        f"{counted(hidden.earlier, 'earlier finding')} in files that are not changed": hidden.earlier,
    }
    said = ", ".join(part for part, count in parts.items() if count)
    return said and said + "."
