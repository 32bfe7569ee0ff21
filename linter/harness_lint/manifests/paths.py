"""Which paths a manifest may give."""

import re

_LEAVES_THE_ROOT = re.compile(r"\A(?:[\\/]|~[\\/]|[A-Za-z]:[\\/])|(?:\A|[\\/])\.\.(?:[\\/]|\Z)|\x00")


def leaves_the_root(path: str) -> bool:
    return bool(_LEAVES_THE_ROOT.search(path))
