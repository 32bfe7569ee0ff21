"""Choose a finding's severity by how certain the rule is."""

from harness_lint.engine.rule import File, Severity
from harness_lint.harnesses.harness import Harness
from harness_lint.syntax.regex import regex

MANY = 5
"""So many findings with one message show one misunderstanding, although each place needs its own edit."""

_TEMPLATE = regex(
    r"(?i)(?:^|[/_-])(?:template|example|sample|starter|scaffold|boilerplate|skeleton)s?(?:/|$)"
)
_PARKED = regex(
    r"(?i)/[._]*(?:archived?|archives|attic|backups?|deprecated|disabled|drafts?|inactive|old|retired|unused)/"
    r"|/_[^/]+/|/skills/\.[^/]+/|\.(?:bak|disabled|off|old)\b"
)
_SOURCES = regex(r"(?:/templates|/\.[^/]+/(?:[^/]+/){0,8}(?:src|sources?|partials))/(?!(?i:skill)\.md)")
_PLACEHOLDER = regex(
    r"[^\w./ @+-]|(?:^|/)path/to/|^file\.\w+$|\bfile(?:name|path)\.|\.\.\.|XXX|NNN|YYYY|/Example"
)
_MADE_BY_A_BUILD = frozenset({".venv", "build", "dist", "node_modules", "out", "target", "vendor", "venv"})


def is_built(path: str) -> bool:
    return not _MADE_BY_A_BUILD.isdisjoint(path.split("/"))


def is_placeholder(path: str) -> bool:
    """Whether the path stands for any file, as `path/to/file.md` does."""
    return bool(_PLACEHOLDER.search(path))


def is_parked(path: str) -> bool:
    """Whether the path says that the file is kept, but is not meant to be used."""
    return bool(_PARKED.search("/" + path))


def is_for_a_generator(path: str) -> bool:
    """Whether the path says that a program makes the real file from this one."""
    return bool(_SOURCES.search("/" + path))


def severity_in(harness: Harness, *, is_certain: bool = True) -> Severity:
    """A finding is an error only if the behavior was seen in the real harness."""
    return Severity.ERROR if is_certain and harness.checked_against else Severity.WARNING


def severity_of_absence(file: File) -> Severity | None:
    """A missing file is only info in a template, since it is often added when the template is copied."""
    return Severity.INFO if _TEMPLATE.search(file.path.partition("/.")[0]) else None
