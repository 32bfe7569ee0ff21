"""Find the MCP servers and skills that two harnesses each have a copy of, where the copies differ."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.items import Item, items_of, kind_of
from harness_lint.formats.config_file import ConfigFile
from harness_lint.manifests.types import SkillManifest
from harness_lint.syntax.document import Document


class Difference(NamedTuple):
    item: Item
    other: Item
    what: str
    """The part that differs, such as "its description"."""


def differences_among(harness_files: Iterable[HarnessFile]) -> dict[str, list[Difference]]:
    """Return the differences, by the real path of the copy that differs from the most common one."""
    groups: dict[tuple[str, str, str], dict[str, list[Item]]] = {}
    for harness_file in harness_files:
        may_hold_one = isinstance(harness_file.format, ConfigFile) or kind_of(harness_file.format) == "skill"
        for item in items_of(harness_file) if may_hold_one else ():
            if item.kind in ("server", "skill") and not item.is_malformed:
                copies = groups.setdefault((item.kind, item.project, item.name), {})
                copies.setdefault(harness_file.source.path, []).append(item)
    found: dict[str, list[Difference]] = {}
    for copies in groups.values():
        readable = _readable(copies.values()) if len(copies) > 1 else []
        for difference in _among(readable) if len(readable) > 1 else ():
            found.setdefault(difference.item.file.source.path, []).append(difference)
    return found


def _readable(copies: Iterable[list[Item]]) -> list[list[Item]]:
    """Drop the copies that do not parse. A skill is only parsed for this if it has a copy."""
    parsed = ([item for item in copy if isinstance(item.file.parse(), Document)] for copy in copies)
    return list(filter(None, parsed))


def _among(copies: list[list[Item]]) -> Iterator[Difference]:
    """Compare the copies.

    Each copy is one file's primitive, listed once for each harness that loads the file.
    """
    usual = min(copies, key=lambda copy: sum(bool(_what_differs(copy[0], other[0])) for other in copies))
    for copy in copies:
        if _are_two_harnesses(copy, usual) and (what := _what_differs(copy[0], usual[0])):
            yield Difference(_own(copy), _own(usual), what)


def _are_two_harnesses(one: list[Item], other: list[Item]) -> bool:
    """Whether the copies are for different harnesses.

    If one harness finds both skills and loads only one, SKILL_SHADOWED reports that.
    """
    ours, theirs = ({item.file.harness.id: item.file.harness for item in each} for each in (one, other))
    both = [harness for harness_id, harness in ours.items() if harness_id in theirs]
    return ours.keys() != theirs.keys() and not any(SkillManifest in each.one_per_name for each in both)


def _own(copy: list[Item]) -> Item:
    return min(copy, key=lambda item: not item.file.search_path.ownership.is_own)


def _what_differs(one: Item, other: Item) -> str:
    if one.kind == "skill":
        ours, theirs = _aspects(one), _aspects(other)
        unequal = (what for what in ours if what in theirs and ours[what] != theirs[what])
        return next((what for what in unequal if ours[what].split() != theirs[what].split()), "")
    # These imports are slow, and only a repository with such copies needs them.
    from harness_lint.adapters.errors import NotConvertibleError
    from harness_lint.adapters.neutral_server import read_server

    with suppress(NotConvertibleError):
        return read_server(one).what_differs(read_server(other))
    return ""


def _aspects(skill: Item) -> dict[str, str]:
    """Return the parts of a skill to compare.

    Other frontmatter keys, and a file that only one copy has, may be meant for one harness.
    """
    document = skill.document
    return {
        "its description": str(document.value.get("description")),
        "its body": document.text[document.body_start :],
        **{f'its file "{path}"': source.searchable.text for path, source in skill.supporting.items()},
    }
