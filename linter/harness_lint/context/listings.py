"""Show skills, agents and commands. At the start, the model gets only their names and descriptions."""

from harness_lint.context.part import ContextPart, Role
from harness_lint.context.wording import CUT_OFF, describe_status
from harness_lint.discovery.definitions import Definition
from harness_lint.discovery.start import Start
from harness_lint.manifests.types import AgentManifest
from harness_lint.secrets.quoting import Quoter, safe_name
from harness_lint.spec.traits import Trait, traits_in

_KINDS = ("skill", "agent", "command")
_NOTES = {Trait.USER_ONLY: "only the user starts it", Trait.RELEVANT_FILES: "offered for some files only"}


def listed_definitions(start: Start) -> list[Definition]:
    """Return them by kind and name. Of two with the same name, the winner is first."""
    listed = (each for each in start.definitions if each.item.kind in _KINDS)
    return sorted(listed, key=lambda each: (_KINDS.index(each.item.kind), safe_name(each.name)))


def listing_part(definition: Definition, start: Start, quoter: Quoter) -> ContextPart:
    item, status = definition.item, describe_status(definition)
    line = item.file.line_of(*item.keys, "description")
    part = ContextPart.of(item.file, Role(item.kind), safe_name(definition.name), line)
    if not definition.may_be_loaded:
        return part.lost(status)
    traits = _traits(definition)
    part = part._replace(notes=(*part.notes, *(note for trait, note in _NOTES.items() if trait in traits)))
    if item.kind == "skill" and start.omits_description(definition.name):
        return part.with_note("the model does not get its description").with_note(status)
    return _with_description(part, definition, quoter).with_note(status)


def _traits(definition: Definition) -> set[Trait]:
    dialect = definition.item.entry.dialect
    files = {path: source.searchable.data for path, source in definition.item.supporting.items()}
    return {*traits_in(definition.table, dialect.keys), *dialect.in_supporting_files(files)}


def _with_description(part: ContextPart, definition: Definition, quoter: Quoter) -> ContextPart:
    item = definition.item
    document, limit = item.document, item.file.format.quirks.description_limit
    texts = [definition.text_of(key) for key in (limit.keys if limit else ["description"])]
    beside = document.text[: document.body_start]
    takes_the_first_line = item.file.harness.startup.describes_by_first_line
    if not texts[0] and takes_the_first_line and item.entry.kind is not AgentManifest:
        body = document.text[document.body_start :].lstrip()
        texts[0], beside = "".join(body.splitlines()[:1]).lstrip("#"), document.text
        part = part._replace(line=item.file.source.line_at(len(document.text) - len(body)))
    text = "\n".join(filter(None, map(str.strip, texts)))
    part = part.with_text(text, quoter, beside=beside, limit=limit.characters if limit else None)
    return part.with_note(f"{CUT_OFF} {limit.characters:,} characters") if limit and part.dropped else part
