"""Try every key of a table, at every depth, with right values and with every kind of wrong one."""

import hashlib
import json
import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from harness_lint.spec.key_table import ANY_ITEM, ANY_KEY, KeyTable
from harness_lint.spec.schema import ANYTHING, Schema

ABSENT, UNKNOWN, EVERYTHING = "(absent)", "zebra", "all"
_OF_EACH_TYPE = ("a", 10, True, ["a"], {"a": "a"}, None)
_AT_THE_BOUNDS = (-1, 0, 1.5, 10**12)
_TEXTS = (
    "a",
    "/a",
    "./a",
    "./a.md",
    "10",
    "./a.json",
    "on-skill-invoke:a",
    "a" * 40,
    "a" * 64,
    "#3366ff",
    "custom:a",
)
"""One of these suits each pattern in the tables."""


class Sweep(NamedTuple):
    schema: Schema
    files: Callable[[dict, str], dict]
    """Makes the project, from the table and from a word by which the harness shows that it loaded that."""
    check: str = "session"
    """The name of the function in checks.py that asks the harness."""
    base: Callable[[str], dict] = lambda sign: {}
    """Makes a table that works, from the same word."""
    together: bool = False
    """Whether one project can hold every probe, since a bad one does not harm the others."""
    has_null: bool = True
    right: Mapping[str, object] = {}
    """By pattern of paths, a value that works, where the harness asks for more than the type says.

    It stands in for every other value of its type: a made-up URL or path fails for what it names.
    """
    unswept: Collection[str] = ()
    """Patterns for the paths whose verdict this check cannot see."""


class Probe(NamedTuple):
    path: str
    value: object
    sign: str
    table: dict


def as_declared(table, path=""):
    """The keys of a key table as the vendor's schema has them."""
    return Schema(KeyTable(table.package, table.name, as_declared=True).keys_at(path))


def probes_of(sweep):
    found = {}
    for path, value, place in _Walk(sweep).in_table("", sweep.schema, lambda key, value: (key, value)):
        is_swept = not any(re.fullmatch(each, path) for each in sweep.unswept)
        if is_swept and (sweep.has_null or value is not None):
            found.setdefault((path, json.dumps(value)), (value, place))
    probes = []
    for number, ((path, _), (value, place)) in enumerate(found.items()):
        sign = f"probe{number * sweep.together:04}"
        probes.append(Probe(path, value, sign, _with(sweep.base(sign), *place(value))))
    return probes


def digest_of(sweep, probes):
    projects = [sweep.files(probe.table, probe.sign) for probe in probes]
    return hashlib.sha256(json.dumps([sweep.check, projects]).encode()).hexdigest()[:12]


def compact(probes, verdicts):
    """For each path, the values with which the harness loaded the file."""
    loads = {probe.path: [] for probe in probes}
    refusing = {probe.path for probe, is_loaded in zip(probes, verdicts, strict=True) if not is_loaded}
    for probe, is_loaded in zip(probes, verdicts, strict=True):
        loads[probe.path] += [probe.value] * is_loaded
    return {path: values if path in refusing else EVERYTHING for path, values in loads.items()}


def was_loaded(probe, loads):
    values = loads[probe.path]
    return values == EVERYTHING or json.dumps(probe.value) in map(json.dumps, values)


def _with(table, key, value):
    return {k: v for k, v in (table | {key: value}).items() if v != ABSENT}


class _Walk:
    """Yields a path, a value, and a function that puts the value into a top-level key and its value."""

    def __init__(self, sweep):
        self._right = sweep.right

    def in_table(self, prefix, schema, wrap):
        for key, value_type in schema.keys.items():
            place = lambda value, key=key: wrap(key, value)  # noqa: E731
            yield from self._in_value(prefix + key, value_type, place)
            if key in (*schema.required, *schema.expected):
                yield prefix + key, ABSENT, place
        yield prefix + UNKNOWN, "a", lambda value: wrap(UNKNOWN, value)

    def _in_value(self, path, value_type, place):
        values = [self._right_value(path, value_type)]
        values += [] if value_type == ANYTHING and "/" in path else _OF_EACH_TYPE
        for each in _alternatives(value_type):
            values += [
                self._right_value(path, each),
                *each.words,
                *filter(str.isalpha, each.unsupported_values),
            ]
            if each != ANYTHING:
                values += [*_AT_THE_BOUNDS, "10"] if each.accepts(self._number(each)) else []
                values += ["true", False] if each.accepts(True) else []
                values += [""] if each.accepts("a") and not each.accepts("") else []
                values += [[]] if each.accepts(["a"] * 9) and not each.accepts([]) else []
        given = self._given(path)
        kept = (each for each in values if not given or each == given[0] or type(each) is not type(given[0]))
        yield from ((path, value, place) for value in kept)
        for each in _alternatives(value_type):
            yield from self._below(path, value_type, each, place)

    def _below(self, path, whole, part, place):
        if part.accepts(["a"] * 9) and part.members:
            yield from self._in_value(f"{path}/{ANY_ITEM}", part.members, lambda value: place([value]))
        if not (part.accepts({}) and (part.schema or part.members or part.named_members)):
            return
        path = _variant(path, whole, part)
        right = self._right_value(path, part) if part.schema else {}
        wrap = lambda key, value: place(_with(right, key, value))  # noqa: E731
        if part.schema:
            yield from self.in_table(path + "/", part.schema, wrap)
        named = {ANY_KEY: part.members} if part.members else {}
        for key, member in (named | dict(part.named_members)).items():
            name = "a" if key == ANY_KEY else key
            yield from self._in_value(f"{path}/{key}", member, lambda value, name=name: wrap(name, value))

    def _right_value(self, path, value_type):
        if (given := self._given(path)) and value_type.accepts(given[0]):
            return given[0]
        first = _alternatives(value_type)[0]
        if schema := first.schema:
            path = _variant(path, value_type, first)
            keys = (*schema.required, *schema.expected)
            return {key: self._right_value(f"{path}/{key}", schema.keys[key]) for key in keys}
        if first.members and first.accepts(["a"] * 9):
            return [self._right_value(f"{path}/{ANY_ITEM}", first.members)]
        candidates = (*first.words, *_TEXTS, self._number(first), True, False, [], ["a", {}], {}, None)
        example = (
            json.loads(first.example) if re.fullmatch(r'"[^"]*"|\{"\w+": "..."\}', first.example) else None
        )
        fitting = [each for each in (*candidates, example) if first.fits(each)]
        assert fitting, f"no value is {first.what}, at {path}: add one to _TEXTS"
        return fitting[0]

    def _given(self, path):
        return [value for pattern, value in self._right.items() if re.fullmatch(pattern, path)]

    def _number(self, value_type):
        return json.loads(value_type.example) if value_type.example[0].isdigit() else 10


def _alternatives(value_type):
    return [inner for each in value_type.alternatives for inner in _alternatives(each)] or [value_type]


def _variant(path, whole, part):
    """Name one of several tables as scripts/key_tables/json_schema.py does."""
    if sum(each.accepts({}) for each in _alternatives(whole)) < 2:
        return path
    schema = part.schema or Schema({})
    return f"{path}/<{','.join(schema.when.values()) or ','.join(schema.required) or 'other'}>"
