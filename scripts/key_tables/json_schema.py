"""Turn a vendor's JSON Schema into the rows of a key table. Only keys and types are taken, and no text."""

import re
import warnings
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

from harness_lint.spec.key_table import ANY_ITEM, ANY_KEY
from harness_lint.spec.schema import TEXT
from harness_lint.syntax.values import Table

Rows = dict[str, Table]
_TYPES = {"integer": "number", "array": "list", "object": "table"}
_BOUNDS = {"minimum": "min", "exclusiveMinimum": "above", "maximum": "max"}
_LARGEST_IN_JAVASCRIPT = 2**53 - 1
_LARGEST = {"uint8": 2**8 - 1, "uint16": 2**16 - 1, "uint32": 2**32 - 1, "int32": 2**31 - 1}


class Flattener:
    def __init__(self, document: Table, corrections: Mapping[str, Any]) -> None:
        """Each correction is a JSON Schema for one path. `false` removes the key."""
        self._document, self._corrections = document, corrections

    def rows(self, root: str) -> Rows:
        rows = self._rows_at("", {"$ref": root})
        if unused := [path for path, schema in self._corrections.items() if schema and path not in rows]:
            raise SystemExit(f"these corrections are for no table of the schema: {', '.join(unused)}")
        del rows[""]
        return rows

    def _rows_at(self, path: str, schema: Any) -> Rows:
        alternatives = list(self._alternatives(self._corrections.get(path, schema)))
        by_type: dict[str, list[Table]] = {}
        for each in alternatives:
            by_type.setdefault(each["type"], []).append(each)
        if "any" in by_type:
            return {path: {"type": "any"}}
        row: Table = {"type": " ".join(name for name in by_type if name != "value")}
        rows = {path: row}
        if values := [each["const"] for each in by_type.get("value", ())]:
            row["values"] = values
        row |= _of_strings(by_type.get("string", [])) | _of_numbers(by_type.get("number", []))
        for each in by_type.get("list", [])[:1]:
            row |= {"minItems": each["minItems"]} if each.get("minItems") else {}
            rows |= self._typed(_below(path, ANY_ITEM), each.get("items", True))
        tables = by_type.get("table", [])
        if len(tables) == 1:
            return rows | self._in_table(path, tables[0])
        return rows | self._variants(path, tables, row) if tables else rows

    def _typed(self, path: str, schema: Any) -> Rows:
        """Return the rows for the members of a list or a table, or none if they may be anything."""
        rows = self._rows_at(path, schema)
        return {} if rows[path]["type"] == "any" else rows

    def _in_table(self, path: str, table: Table) -> Rows:
        others, any_key = table.get("additionalProperties") or True, _below(path, ANY_KEY)
        rows = self._typed(any_key, others)
        corrected = (each.rpartition("/") for each in self._corrections)
        added = {name: True for parent, _, name in corrected if parent == path and name not in "*[]"}
        for key, schema in sorted((added | table.get("properties", {})).items()):
            below = _below(path, key)
            is_like_the_others = any_key in rows and below not in self._corrections and schema == others
            if not (self._corrections.get(below) is False or is_like_the_others):
                rows |= self._rows_at(below, schema)
                rows[below] |= {"required": True} if key in table.get("required", ()) else {}
        return rows

    def _variants(self, path: str, tables: list[Table], row: Table) -> Rows:
        """Give each table a name: its tag, such as the value of its `type`, or else its required keys."""
        tags = [self._tags(each) for each in tables]
        names = [
            ",".join(tag.values()) or ",".join(each.get("required", ())) or "other"
            for tag, each in zip(tags, tables, strict=True)
        ]
        row["variants"] = names
        rows: Rows = {}
        for name, tag, table in zip(names, tags, tables, strict=True):
            variant = f"{path}/<{name}>"
            rows[variant] = {"type": "table"} | ({"when": tag} if tag else {})
            rows |= self._in_table(variant, table)
            for key in tag:  # so that the advice for an unknown tag lists them all
                rows[f"{variant}/{key}"]["words"] = [
                    tag[key],
                    *(t[key] for t in tags if key in t and t != tag),
                ]
        return rows

    def _tags(self, table: Table) -> dict[str, str]:
        required = {key: table["properties"][key] for key in table.get("required", ())}
        words = {
            key: _of_strings(list(self._alternatives(each))).get("words") for key, each in required.items()
        }
        return {
            key: each[0] for key, each in words.items() if each and len(each) == 1 and TEXT.accepts(each[0])
        }

    def _alternatives(self, schema: Any) -> Iterator[Table]:
        """Yield schemas that each have one `type`, with no references or combinations left at their top."""
        schema = self._merged(schema)
        if "anyOf" in schema or "oneOf" in schema:
            for each in schema.get("anyOf") or schema["oneOf"]:
                yield from self._alternatives(each)
        elif "const" in schema or "enum" in schema:
            for value in schema.get("enum") or [schema["const"]]:
                yield {"type": "string" if isinstance(value, str) else "value", "const": value}
        elif schema.get("not") != {}:
            names = schema.get("type", "object" if "properties" in schema else "any")
            for name in [names] if isinstance(names, str) else names:
                yield schema | {"type": _TYPES.get(name, name), "whole": name == "integer"}

    def _merged(self, schema: Any) -> Table:
        if not isinstance(schema, dict):
            return {}
        parts = list(schema.get("allOf", ()))
        if reference := schema.get("$ref"):
            parts.append(reduce(dict.__getitem__, reference.split("/")[1:], self._document))
        own = {key: value for key, value in schema.items() if key not in ("allOf", "$ref")}
        return {key: value for part in (*map(self._merged, parts), own) for key, value in part.items()}


def _below(path: str, name: str) -> str:
    return f"{path}/{name}" if path else name


def _of_strings(alternatives: list[Table]) -> Table:
    words = [each["const"] for each in alternatives if "const" in each]
    others = [each for each in alternatives if "const" not in each]
    patterns = list(map(_pattern_of, others))
    if not all(patterns):
        limits = {key: others[0][key] for key in ("minLength", "maxLength") if others[0].get(key)}
        limits |= {"url": True} if others[0].get("format") == "uri" else {}
        return limits if len(alternatives) == 1 else {}
    return ({"words": words} if words else {}) | ({"pattern": "|".join(patterns)} if patterns else {})


def _pattern_of(schema: Table) -> str:
    """Return a pattern for the whole string, or "" if there is none that Python reads as JavaScript does."""
    pattern: str = schema.get("pattern", "")
    if not pattern.startswith(("^", ".*")):
        return ""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            re.compile(pattern)
    except (re.error, FutureWarning):
        return ""
    return pattern.removeprefix("^").removesuffix("$") + ("" if pattern.endswith(("$", ".*")) else ".*")


def _of_numbers(alternatives: list[Table]) -> Table:
    if len(alternatives) != 1:
        return {}
    [schema] = alternatives
    bounds = {name: schema[key] for key, name in _BOUNDS.items() if key in schema}
    if largest := _LARGEST.get(schema.get("format", "")):
        bounds.setdefault("max", largest)
    return ({"whole": True} if schema["whole"] else {}) | {
        name: bound if bound % 1 else int(bound)
        for name, bound in bounds.items()
        if abs(bound) < _LARGEST_IN_JAVASCRIPT
    }
