"""Check the paths that a manifest gives."""

from harness_lint.syntax.regex import regex

_LEAVES_THE_ROOT = regex(r"\A(?:[\\/]|~[\\/]|[A-Za-z]:[\\/])|(?:\A|[\\/])\.\.(?:[\\/]|\Z)|\x00")


def leaves_the_root(path: str) -> bool:
    return bool(_LEAVES_THE_ROOT.search(path))
