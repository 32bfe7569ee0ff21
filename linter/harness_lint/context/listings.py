"""The skills, agents and commands: a harness starts with their names and descriptions."""

from collections.abc import Iterator
from typing import NamedTuple

from harness_lint.context.part import CUT_OFF, ContextPart, Role
from harness_lint.context.start import Start, line_of, part_from, table_of, why_unread
from harness_lint.discovery.items import Item
from harness_lint.formats.entry_file import EntryFile, source_text_of
from harness_lint.manifests.types import AgentManifest
from harness_lint.secrets.quoting import in_backticks, safe_name
from harness_lint.spec.fields import read_text
from harness_lint.spec.traits import Trait, traits_in
from harness_lint.syntax.values import Table

_ROLES = (Role.SKILL, Role.AGENT, Role.COMMAND)
_NOTES = {Trait.USER_ONLY: "only the user starts it", Trait.RELEVANT_FILES: "offered for some files only"}


class Listed(NamedTuple):
    item: Item
    table: Table
    """The keys that the harness gets."""
    part: ContextPart


def listings_of(start: Start) -> list[Listed]:
    """By role and name. Of namesakes, the one that wins is first."""
    items = sorted((item for item in start.items if item.kind in _ROLES), key=_precedence)
    by_origin: dict[object, Listed] = {}
    for item in items:
        listed = _listed(item, start)
        by_origin.setdefault((listed.part.role, listed.part.name, listed.part.path, item.keys), listed)
    return sorted(
        _with_shadows(list(by_origin.values()), start),
        key=lambda each: (_ROLES.index(each.part.role), each.part.name),
    )


def _precedence(item: Item) -> tuple[bool, int, int]:
    return item.kind != "skill", -len(item.project), item.file.rank


def _listed(item: Item, start: Start) -> Listed:
    harness_file = item.file
    table = (item.value if isinstance(item.value, dict) else {}) if item.section else table_of(harness_file)
    name = _name(item, table, start)
    part = part_from(
        harness_file, Role(item.kind), safe_name(name), line_of(harness_file, *item.keys, "description")
    )
    if (
        loss := why_unread(harness_file)
        or _why_refused(item, table)
        or start.why_left_out(item.entry.kind, name)
    ):
        return Listed(item, table, part.lost(loss))
    traits = _traits(item, table)
    if Trait.OFF in traits:
        return Listed(item, table, part.lost("switched off"))
    part = part._replace(notes=(*part.notes, *(note for trait, note in _NOTES.items() if trait in traits)))
    return Listed(item, table, _described(part, item, table, start))


def _name(item: Item, table: Table, start: Start) -> str:
    file_format = item.file.format
    by_path = (
        item.name.replace("/", file_format.separator) if isinstance(file_format, EntryFile) else item.name
    )
    return (
        by_path
        if item.entry.kind in start.harness.startup.goes_by_path
        else _text(item, table, "name") or by_path
    )


def _text(item: Item, table: Table, key: str) -> str:
    is_spelt = key in table and not item.section
    return read_text(table.get(key), source_text_of(item.document, key) if is_spelt else "") or ""


def _why_refused(item: Item, table: Table) -> str:
    quirks = item.file.format.quirks
    schema = None if item.section else quirks.variant(table) or quirks.schema
    if not schema:
        return ""
    if missing := [
        key for key in schema.required if table.get(key) in (None, "") and not schema.may_be_declared
    ]:
        return f"the harness finds no {in_backticks(missing[0])} in it"
    unknown = [key for key in table if key not in schema.keys and schema.is_strict]
    return f"its key {in_backticks(unknown[0])} is refused" if unknown else ""


def _traits(item: Item, table: Table) -> set[Trait]:
    dialect = item.entry.dialect
    files = {path: source.searchable.data for path, source in item.supporting.items()}
    return {*traits_in(table, dialect.keys), *dialect.in_supporting_files(files)}


def _described(part: ContextPart, item: Item, table: Table, start: Start) -> ContextPart:
    document, listing = item.document, item.file.format.quirks.description_limit
    texts = [_text(item, table, key) for key in (listing.keys if listing else ["description"])]
    beside = document.text[: document.body_start]
    if (
        not texts[0]
        and item.entry.kind is not AgentManifest
        and start.harness.startup.describes_by_first_line
    ):
        body = document.text[document.body_start :].lstrip()
        texts[0], beside = "".join(body.splitlines()[:1]).lstrip("#"), document.text
        part = part._replace(line=item.file.source.line_at(len(document.text) - len(body)))
    text = "\n".join(filter(None, map(str.strip, texts)))
    part = start.with_text(part, text, beside=beside, limit=listing.characters if listing else None)
    return part.noting(f"{CUT_OFF} {listing.characters:,} characters") if listing and part.dropped else part


def _with_shadows(listings: list[Listed], start: Start) -> Iterator[Listed]:
    firsts: dict[tuple[Role, str], Listed] = {}
    for listed in listings:
        part = listed.part
        is_as_a_skill = part.role is Role.COMMAND and start.harness.startup.skills_beat_commands
        first = (
            listed
            if part.loss
            else firsts.setdefault((Role.SKILL if is_as_a_skill else part.role, part.name), listed)
        )
        yield listed if first is listed else listed._replace(part=_beside(listed, first, start))


def _beside(listed: Listed, first: Listed, start: Start) -> ContextPart:
    """What becomes of a part that has the name of an earlier one."""
    harness, item, other = start.harness, listed.item, in_backticks(first.part.path)
    is_further = item.project != first.item.project and item.entry.kind in harness.startup.nearest_wins
    is_later = item.kind == "skill" and harness.first_skill_wins and item.file.rank > first.item.file.rank
    if is_further or is_later or item.kind != first.item.kind:
        return listed.part.lost(f"shadowed by {other}")
    return (
        listed.part.noting(f"either this or {other} loads")
        if item.entry.kind in harness.one_per_name
        else listed.part
    )
