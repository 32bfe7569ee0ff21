"""Match the globs that users write in a harness's config. wcmatch reads them."""

from collections.abc import Callable
from functools import lru_cache

from harness_lint.syntax.regex import regex

_MOST_GROUPS = 3
_SPECIAL = regex(r"[*?\[{\\]|[!+@]\(")


def literal_start(glob: str) -> str:
    """Return the text with which every match starts: "docs/" for "docs/{a,b}.md"."""
    special = _SPECIAL.search(glob)
    return glob[: special.start()] if special else glob


@lru_cache(maxsize=256)
def glob_matcher(glob: str) -> Callable[[str], bool]:
    """Return a test for paths. As in the harnesses, `*` also matches a name that starts with a dot."""
    from wcmatch import glob as wc  # slow to import, and few configs have a glob

    flags = wc.GLOBSTAR | wc.BRACE | wc.DOTGLOB | wc.FORCEUNIX
    # Groups that repeat, or many of them, can take exponential time. People write `+(md|txt)` for "one of".
    flags |= wc.EXTGLOB if glob.count("(") <= _MOST_GROUPS else 0
    try:
        return wc.compile(glob.replace("+(", "@(").replace("*(", "?("), flags=flags).match
    except Exception:  # wcmatch has no public error for braces that expand too far, or nest too deep
        return glob.__eq__
