"""The fields with which a harness package describes its file format for permissions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from harness_lint.manifests.grants import Grant
from harness_lint.syntax.document import Syntax
from harness_lint.syntax.values import Table


class Limitation(NamedTuple):
    """A part of a policy that a harness's format cannot express."""

    cell: str
    holds: Callable[[Grant], bool]
    reason: str


class PermissionFormat(NamedTuple):
    path: str
    """The path to write, in which ROLE stands for the role. The harness does not load it by itself."""
    syntax: Syntax
    build: Callable[[Sequence[Grant]], Table]
    limitations: Sequence[Limitation] = ()


def by_provider(grants: Sequence[Grant]) -> dict[str, list[Grant]]:
    grouped: dict[str, list[Grant]] = {}
    for grant in grants:
        grouped.setdefault(grant.provider, []).append(grant)
    return grouped
