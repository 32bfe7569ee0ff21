"""Work out which key a wrong one was meant to be."""

from functools import cache

from harness_lint.formats.named_section import NamedSection
from harness_lint.harnesses import FILE_FORMATS
from harness_lint.spec.key_table import TableKeys
from harness_lint.spec.schema import IgnoredKey
from harness_lint.syntax.faults import FaultKind
from harness_lint_rules._near_miss import differs_only_in_style, near_miss
from harness_lint_rules.fields._tables import CheckedTable

ABOVE_THE_HEADERS = "move it to the top of the file: below a [header], a key belongs to that table"


def is_known(checked: CheckedTable, key: str) -> bool:
    """Whether the key is right.

    A known key may still be a mistake for another, if its value has that key's type.
    """
    schema, value = checked.schema, checked.table[key]
    if key not in schema.keys:
        return False
    other = schema.renames.get(key)
    return not (other and not schema.keys[key].accepts(value) and schema.keys[other].accepts(value))


def ignored_key(checked: CheckedTable, key: str) -> IgnoredKey | None:
    """Return the advice for a key that does nothing in this file."""
    schema = checked.schema
    ignored = schema.ignored.get(key) or (schema.keys[key].ignored if key in schema.keys else None)
    return None if ignored and checked.load.search_path.takes(ignored) else ignored


def suggested_key(checked: CheckedTable, key: str) -> str | None:
    schema = checked.schema
    if key in schema.renames:
        return schema.renames[key]
    right = near_miss(key, schema.keys, {})
    if not right or differs_only_in_style(key, right):
        return right
    # `mode` is not a typo for `model`, and a list under `agents` is not one for `agent`.
    return right if not is_a_key_somewhere(key) and schema.keys[right].accepts(checked.table[key]) else None


def has_fallen_into_a_table(checked: CheckedTable, key: str, depth: int) -> bool:
    """In TOML, a top-level key that is written below a header belongs to that header."""
    file_format = checked.load.format
    top = file_format.quirks.schema
    return bool(depth and file_format.syntax.kind is FaultKind.TOML and top and key in top.keys)


def is_a_key_somewhere(key: str) -> bool:
    """Whether some harness has this key. The large tables of configs are not loaded for the answer."""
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
    tables = (
        each.keys.by_hand if isinstance(each.keys, TableKeys) else each.keys for each in schemas if each
    )
    return frozenset(key for table in tables for key in table)
