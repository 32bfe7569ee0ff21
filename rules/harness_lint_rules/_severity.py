"""How far a rule may go with what it knows."""

from harness_lint.engine.rule import File, Severity
from harness_lint.harnesses.harness import Harness
from harness_lint.syntax.regex import regex

_TEMPLATE = regex(
    r"(?i)(?:^|[/_-])(?:template|example|sample|starter|scaffold|boilerplate|skeleton)s?(?:/|$)"
)


_MADE_BY_A_BUILD = frozenset({".venv", "build", "dist", "node_modules", "out", "target", "vendor", "venv"})


def is_built(path: str) -> bool:
    return not _MADE_BY_A_BUILD.isdisjoint(path.split("/"))


def severity_in(harness: Harness, *, is_certain: bool = True) -> Severity:
    """An error rests only on what was seen in the harness itself."""
    return Severity.ERROR if is_certain and harness.checked_against else Severity.WARNING


def severity_of_absence(file: File) -> Severity | None:
    """What a template lacks is often added when it is copied into a project."""
    return Severity.INFO if _TEMPLATE.search(file.path.partition("/.")[0]) else None
