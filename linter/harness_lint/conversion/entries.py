"""Read a skill, a command, an agent or a rule, and write one."""

import re
from dataclasses import dataclass
from functools import partial

from harness_lint.adapters.errors import LostError
from harness_lint.adapters.templates import filled_groups
from harness_lint.adapters.traits import Said, read_keys
from harness_lint.conversion.item_conversion import Crossing
from harness_lint.conversion.outcome import unreadable
from harness_lint.discovery.items import Item
from harness_lint.formats.entry_file import EntryFile, spelling_in
from harness_lint.formats.entry_format import Entry
from harness_lint.formats.imports import named_from
from harness_lint.spec.fields import Field
from harness_lint.spec.traits import Key, Trait, Traits
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.markdown_document import MarkdownDocument, markdown_with
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import Table, Value, replaced, strings

_TRAITS = {
    "name": Trait.NAME,
    "description": Trait.DESCRIPTION,
    "tools": Trait.ONLY_TOOLS,
    "applies": Trait.GLOBS,
}
_PROSE_FILE = regex(r".*\.(?:md|mdc|txt)")


@dataclass
class Content:
    """Two that say the same are equal, however their files are laid out."""

    said: Said
    body: str
    supporting: dict[str, bytes]
    """By the path from the skill's folder."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Content) and self._meaning == other._meaning

    @property
    def _meaning(self) -> tuple[Said, list[str], dict[str, bytes]]:
        return self.said, self.body.strip().splitlines(), self.supporting


def keys_of(entry: Entry, document: MarkdownDocument | None = None) -> list[Key]:
    """Those that a manifest maps, and then the others."""
    mapped = [field for field in entry.mapped if field.target in _TRAITS]
    return [*(_key_of(field, document) for field in mapped), *entry.spelling.keys]


def read_entry(item: Item) -> Content:
    entry, document, site = item.entry, item.match.parse(), item.match.site
    if isinstance(document, Fault):
        raise unreadable(document)
    if faults := item.match.place.trips_on(document):
        line = site.source.line_at(faults[0].span.start)
        raise LostError(f"line {line} of its frontmatter cannot be read, and may restrict it")
    if not isinstance(item.value, dict):
        raise LostError("it is not an object")
    markdown = document if isinstance(document, MarkdownDocument) else None
    handled = [*(() if markdown else entry.body_keys), entry.spelling.always_key or ""]
    said = read_keys(item.value, keys_of(entry, markdown), handled)
    supporting = {path: source.data for path, source in item.supporting.items()}
    for trait, key in entry.spelling.in_supporting_files(supporting).items():
        said.add(trait, True, key)
    if entry.body_keys and not markdown:
        return Content(said, _body_in_a_table(item, entry), supporting)
    return Content(said, document.text[document.body_start :], supporting)


def write_entry(table: Table, body: str, place: EntryFile, crossing: Crossing) -> str:
    """The text of a new file. Frontmatter that any harness can read as it stands keeps its layout."""
    for keys, text in strings(table):
        if (safe := crossing.without_secrets(text, str(keys[-1]))) != text:
            table = replaced(table, keys, safe)
    body, original = crossing.without_secrets(body), crossing.item.document
    blank = place.syntax.read("")
    if not isinstance(blank, MarkdownDocument):
        return blank.afresh(table | {place.entry.body_keys[0]: body.replace("\r\n", "\n").lstrip("\n")})
    if isinstance(original, MarkdownDocument) and original.is_plain_yaml and original.value == table:
        frontmatter = original.text[: original.body_start]
        if crossing.item.kind == "skill" and not crossing.secrets_in(frontmatter):
            return frontmatter + body
    return markdown_with(table, body)


def _key_of(field: Field, document: MarkdownDocument | None) -> Key:
    trait = _TRAITS[field.target]
    read = partial(_read_field, field, trait, spelling_in(document, field.key) if document else "")
    return Key(field.key, read, [trait], lambda own: field.write(own[trait], None))


def _read_field(field: Field, trait: Trait, spelling: str, value: Value) -> Traits | None:
    if meaning := field.read(value, spelling):
        return {trait: meaning}
    if value == [] and trait is Trait.ONLY_TOOLS:
        return {trait: []}
    return {} if value in ("", []) else None


def _body_in_a_table(item: Item, entry: Entry) -> str:
    """With the text of each file that it refers to in that place."""

    def included(reference: re.Match[str]) -> str:
        name = filled_groups(reference).get("file", "")
        source = item.match.site.files.get(named_from(item.path, name))
        if not (_PROSE_FILE.fullmatch(name) and source and source.is_utf8_text):
            raise LostError("its body refers to a variable, or to a file that is no prose in the repository")
        return source.text.strip()

    body = next((item.value[key] for key in entry.body_keys if isinstance(item.value.get(key), str)), "")
    body = re.sub(item.match.place.references.pattern, included, body)
    return body if not body or body.endswith("\n") else body + "\n"
