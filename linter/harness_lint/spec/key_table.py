"""Read a key table: the keys of a config at every depth, as `scripts/derive_keys.py` writes them.

The format is described in docs/key-tables.md. A table is loaded, and a key's type is built, at first use.
"""

import json
import math
import pkgutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from harness_lint.spec.schema import (
    ANYTHING,
    BOOLEAN,
    IGNORES_IT,
    LIST,
    NULL,
    NUMBER,
    TABLE,
    TEXT,
    URL,
    IgnoredKey,
    Schema,
    ValueType,
    either,
    matching,
    one_of,
    tolerating,
)
from harness_lint.syntax.values import Table, Value

ANY_KEY, ANY_ITEM = "*", "[]"
PLAIN_TYPES = {
    "any": ANYTHING,
    "boolean": BOOLEAN,
    "number": NUMBER,
    "string": TEXT,
    "list": LIST,
    "table": TABLE,
    "null": NULL,
}
_IN_QUOTES = {
    "boolean": matching(r"(?i:true|false)|\$.+", "its word in quotes", '"true"'),
    "number": matching(r"-?[0-9.]+|\$.+", "its digits in quotes", '"10"'),
}
_PLURALS = {TEXT.what: "strings", NUMBER.what: "numbers", TABLE.what: "tables", BOOLEAN.what: BOOLEAN.what}

Refinement = Callable[[ValueType], ValueType]


class KeyTable:
    def __init__(
        self,
        package: str | None,
        name: str,
        *,
        refinements: Mapping[str, Refinement] | None = None,
        scopes: Mapping[str, IgnoredKey] | None = None,
        as_declared: bool = False,
    ) -> None:
        """`refinements` adds advice to the keys at some paths, and `scopes` explains each `scope`.

        With `as_declared`, the types are those of the vendor's schema, whatever the program does.
        """
        self.package, self.name, self._as_declared = package, name, as_declared
        self._refinements, self._scopes = refinements or {}, scopes or {}
        self._types: dict[str, ValueType] = {}

    def keys_at(self, *paths: str) -> "TableKeys":
        """Return the keys of the tables at these paths, or with no path those of the whole file."""
        return TableKeys(self, paths or ("",), {})

    def type_at(self, path: str) -> ValueType:
        if path not in self._types:
            value_type = self._built(path)
            refine = self._refinements.get(path)
            self._types[path] = refine(value_type) if refine else value_type
        return self._types[path]

    def names_at(self, path: str) -> Mapping[str, str]:
        """Return the path of each key of a table, by the key."""
        return self._names.get(path, {})

    @cached_property
    def _rows(self) -> dict[str, Table]:
        rows: dict[str, Table] = json.loads(
            pkgutil.get_data(self.package or "", f"tables/{self.name}.json") or ""
        )
        return rows

    @cached_property
    def _names(self) -> dict[str, dict[str, str]]:
        names: dict[str, dict[str, str]] = {}
        for path in self._rows:
            parent, _, name = path.rpartition("/")
            if name not in (ANY_KEY, ANY_ITEM, "$comment") and not name.startswith("<"):
                names.setdefault(parent, {})[name] = path
        return names

    def _row(self, path: str) -> Table:
        row = self._rows[path]
        return row if self._as_declared else row | row.get("found", {})

    def _built(self, path: str) -> ValueType:
        row = self._row(path)
        names = row["type"].split()
        meant = [each for name in names for each in self._of_type(name, path, row)]
        meant += map(_exactly, row.get("values", ()))
        tolerated = [PLAIN_TYPES[name] for name in row.get("also", "").split()]
        tolerated += [_IN_QUOTES[name] for name in names if row.get("quoted") and name in _IN_QUOTES]
        effect = IGNORES_IT if row.get("harmless") else None
        value_type = meant[0] if len(meant) == 1 else either(*meant)
        ignored = self._scopes.get(row.get("scope", ""))
        return (tolerating(value_type, *tolerated) if tolerated else value_type)._replace(
            effect=effect,
            ignored=ignored and ignored._replace(harmless=[row["default"]] if "default" in row else ()),
        )

    def _of_type(self, name: str, path: str, row: Table) -> list[ValueType]:
        match name:
            case "string":
                return _strings(row)
            case "number":
                return [_number(row)]
            case "list":
                return [self._list(path, row)]
            case "table":
                variants = [self.type_at(f"{path}/<{each}>") for each in row.get("variants", ())]
                return variants or [self._table(path, row)]
        return [PLAIN_TYPES[name]]

    def _member(self, path: str) -> ValueType | None:
        return self.type_at(path) if path in self._rows else None

    def _list(self, path: str, row: Table) -> ValueType:
        members, fewest = self._member(f"{path}/{ANY_ITEM}"), row.get("minItems") or 0
        what = _holding(LIST, members) + (f", with {fewest} or more" if fewest else "")
        example = f"[{members.example}]" if members else LIST.example
        return ValueType(what, example, lambda value: LIST.accepts(value) and len(value) >= fewest, members)

    def _table(self, path: str, row: Table) -> ValueType:
        if members := self._member(f"{path}/{ANY_KEY}"):
            what = _holding(TABLE, members)
            return TABLE._replace(what=what, members=members, named_members=self.keys_at(path))
        rows = {name: self._row(each) for name, each in self.names_at(path).items()}
        required = [name for name, each in rows.items() if each.get("required")]
        schema = Schema(
            self.keys_at(path),
            required=[name for name in required if not rows[name].get("harmless")],
            expected=[name for name in required if rows[name].get("harmless")],
            is_strict=bool(row.get("strict")),
            refuses_null=True,
            needs_text=False,
            when=row.get("when", {}),
        )
        return TABLE._replace(schema=schema) if rows and not row.get("open") else _open(schema)


class TableKeys(Mapping[str, ValueType]):
    """The keys of one table, which are not loaded until one is asked for."""

    def __init__(self, table: KeyTable, paths: Sequence[str], by_hand: Mapping[str, ValueType]) -> None:
        self._table, self._paths, self.by_hand = table, paths, by_hand

    def with_keys(self, by_hand: Mapping[str, ValueType]) -> "TableKeys":
        """Add keys that the vendor's schema lacks, or give some of its keys another type."""
        return TableKeys(self._table, self._paths, {**self.by_hand, **by_hand})

    @cached_property
    def _rows(self) -> dict[str, str]:
        """The path of each key's row. A key that only `by_hand` has gets none."""
        names = (self._table.names_at(path) for path in self._paths)
        return dict.fromkeys(self.by_hand, "") | {key: row for each in names for key, row in each.items()}

    def __getitem__(self, key: str) -> ValueType:
        return self.by_hand.get(key) or self._table.type_at(self._rows[key])

    def __contains__(self, key: object) -> bool:
        return key in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


def _holding(container: ValueType, members: ValueType | None) -> str:
    plural = _PLURALS.get(members.what) if members else None
    return f"{container.what.removesuffix(' of keys')} of {plural}" if plural else container.what


def _open(schema: Schema) -> ValueType:
    """Describe a table in which no key is unknown, such as the options that are passed on to a provider."""
    return TABLE._replace(named_members=schema.keys)


def _exactly(wanted: Value) -> ValueType:
    text = json.dumps(wanted)
    return ValueType(text, text, lambda value: type(value) is type(wanted) and value == wanted)


def _strings(row: Table) -> list[ValueType]:
    words = [one_of(*row["words"])] if row.get("words") else []
    if pattern := row.get("pattern"):
        return [*words, matching(pattern, f"a string that matches {pattern}", TEXT.example)]
    if row.get("url"):
        return [URL]
    shortest, longest = row.get("minLength") or 0, row.get("maxLength") or math.inf
    what = TEXT.what + (" that is not empty" if shortest else "")
    what += f", of at most {longest:,} characters" if longest < math.inf else ""
    return words or [
        ValueType(what, TEXT.example, lambda value: TEXT.accepts(value) and shortest <= len(value) <= longest)
    ]


def _number(row: Table) -> ValueType:
    least, above, most = (row.get(key) for key in ("min", "above", "max"))

    def accepts(value: Value) -> bool:
        return (
            NUMBER.accepts(value)
            and not (row.get("whole") and value % 1)
            and (least is None or value >= least)
            and (above is None or value > above)
            and (most is None or value <= most)
        )

    limits = {"of at least" if most is None else "from": least, "above": above, "up to": most}
    what = "a whole number" if row.get("whole") else NUMBER.what
    what += "".join(f" {words} {limit}" for words, limit in limits.items() if limit is not None)
    example = next(each for each in (10, least, most, (above or 0) + 1) if accepts(each))
    return ValueType(what, str(example), accepts)
