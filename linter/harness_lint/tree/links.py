"""Follow links that the operating system cannot: those in git, and those that git checked out as text."""

import posixpath
from collections.abc import Callable

from harness_lint.tree.tree import folders_down_to

_MAX_HOPS = 40


def follow_links(path: str, target_of: Callable[[str], str | None]) -> str | None:
    """Return the path with no link in it, or None if the links leave the root or go round in a circle."""
    for _ in range(_MAX_HOPS):
        if path.partition("/")[0] in ("", ".."):
            break
        steps = (*(folder[:-1] for folder in folders_down_to(path)), path)
        link, target = next(((step, target) for step in steps if (target := target_of(step))), ("", ""))
        if not link:
            return path
        path = posixpath.normpath(posixpath.join(posixpath.dirname(link), target) + path.removeprefix(link))
    return None
