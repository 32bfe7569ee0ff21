"""Work out which key a wrong one was meant to be."""

from functools import cache

from harness_lint.formats.named_section import NamedSection
from harness_lint.harnesses import FILE_FORMATS
from harness_lint.syntax.faults import FaultKind
from harness_lint_rules._near_miss import is_spelt_alike, near_miss
from harness_lint_rules.fields._tables import CheckedTable

ABOVE_THE_HEADERS = "move it to the top of the file: below a [header], a key belongs to that table"


def is_known(checked: CheckedTable, key: str) -> bool:
    """A known key may still stand for another, whose kind its value has."""
    schema, value = checked.schema, checked.table[key]
    if key not in schema.keys:
        return False
    other = schema.renames.get(key)
    return not (other and not schema.keys[key].accepts(value) and schema.keys[other].accepts(value))


def suggested_key(checked: CheckedTable, key: str) -> str | None:
    schema = checked.schema
    if key in schema.renames:
        return schema.renames[key]
    right = near_miss(key, schema.keys, {})
    if not right or is_spelt_alike(key, right):
        return right
    # `mode` is no slip for `model`, and a list under `agents` is none for `agent`.
    return right if not is_a_key_somewhere(key) and schema.keys[right].accepts(checked.table[key]) else None


def has_fallen_into_a_table(checked: CheckedTable, key: str, depth: int) -> bool:
    """In TOML, a top-level key that is written below a header belongs to that header."""
    file_format = checked.load.format
    top = file_format.quirks.schema
    return bool(depth and file_format.syntax.kind is FaultKind.TOML and top and key in top.keys)


def is_a_key_somewhere(key: str) -> bool:
    return key in _every_key()


@cache
def _every_key() -> frozenset[str]:
    schemas = [file_format.quirks.schema for file_format in FILE_FORMATS]
    schemas += [
        each.schema
        for file_format in FILE_FORMATS
        for each in file_format.sections
        if isinstance(each, NamedSection)
    ]
    return frozenset(key for schema in schemas if schema for key in schema.keys)
