"""The plain values that every syntax is read into, and paths of keys into them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeAlias

Value: TypeAlias = Any
"""A dict with string keys, a list or a scalar. Users write anything anywhere: check before use."""

Table: TypeAlias = dict[str, Value]
KeyPath: TypeAlias = tuple[str | int, ...]


class NumberWithText(float):
    """A number that remembers how it was written: `1.50`, `1e3`, `-0`."""

    spelling: str

    def __new__(cls, spelling: str) -> "NumberWithText":
        number = super().__new__(cls, spelling)
        number.spelling = spelling
        return number


def items(value: Value) -> Iterable[tuple[str | int, Value]]:
    """A table's or a list's members; a scalar has none."""
    if isinstance(value, dict):
        return value.items()
    return enumerate(value) if isinstance(value, list) else ()


def levels(value: Value) -> Iterator[list[Value]]:
    """Yield the tables and lists in a value, one level at a time and without recursion."""
    level = [value]
    while level:
        yield level
        level = [child for parent in level for _, child in items(parent) if isinstance(child, (dict, list))]


def is_deeper(value: Value, depth: int) -> bool:
    return any(islice(levels(value), depth, None))


def lookup(value: Value, keys: Iterable[str]) -> Value:
    """The value under these keys, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def value_at(value: Value, keys: KeyPath) -> Value:
    """The value under keys that are known to be there."""
    for key in keys:
        value = value[key]
    return value


def replaced(value: Value, keys: KeyPath, new: Value) -> Value:
    """Return a copy of the value with `new` under these keys."""
    if not keys:
        return new
    copy = value.copy()
    copy[keys[0]] = replaced(value[keys[0]], keys[1:], new)
    return copy


def placed(table: Table, keys: Sequence[str], value: Value) -> Table:
    """Return a copy of the table with the value under these keys. Missing tables on the way are created."""
    if not keys:
        return dict(value)
    key, *rest = keys
    return table | {key: placed(table.get(key) or {}, rest, value) if rest else value}


def without(table: Table, keys: KeyPath) -> Table:
    """Return a copy without the value under these keys, and without any table that held only that."""
    key = str(keys[0])
    if len(keys) > 1 and (rest := without(table[key], keys[1:])):
        return table | {key: rest}
    return {name: value for name, value in table.items() if name != key}


def select(value: Value, pattern: str) -> list[tuple[KeyPath, Value]]:
    """Everything at a dotted pattern of keys, in which `*` is any key or index."""
    found: list[tuple[KeyPath, Value]] = [((), value)]
    for step in pattern.split("."):
        found = [
            ((*keys, key), child) for keys, node in found for key, child in items(node) if step in ("*", key)
        ]
    return found


def is_under(keys: KeyPath, pattern: str) -> bool:
    """Whether the keys lead to what `select` finds at the pattern, or into it."""
    steps = pattern.split(".")
    return len(keys) >= len(steps) and all(step in ("*", key) for step, key in zip(steps, keys, strict=False))


def strings(value: Value, keys: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    """Every string in the value, at any depth."""
    if isinstance(value, str):
        yield keys, value
    for key, child in items(value):
        yield from strings(child, (*keys, key))


def select_strings(value: Value, pattern: str) -> list[tuple[KeyPath, str]]:
    """Every string in what `select` finds at the pattern, with its keys."""
    return [string for keys, found in select(value, pattern) for string in strings(found, keys)]


def strings_at(value: Value, pattern: str) -> list[str]:
    return [text for _, text in select_strings(value, pattern)]


def dotted(keys: KeyPath) -> str:
    """The keys as a message shows them: `hooks.Stop[0].command`."""
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys).removeprefix(".")


def first_different_keys(one: Value, other: Value) -> KeyPath:
    """Return the keys of the first place in `one` where `other` differs."""
    theirs = dict(items(other))
    for key, child in items(one):
        if key not in theirs:
            return (key,)
        if not same(child, theirs[key]):
            return (key, *first_different_keys(child, theirs[key]))
    return ()


def origins_of(old: Value, new: Value) -> dict[str | int, str | int]:
    """Match each new member with the old one it came from: by key, else by equality, else by likeness."""
    origins: dict[str | int, str | int] = {}
    if isinstance(new, dict) or len(old) == len(new):
        origins = {key: key for key, _ in items(new) if isinstance(new, list) or key in old}
    spare = {key: value for key, value in items(old) if key not in origins}
    for is_twin in (same, _share_a_member):
        for key, value in items(new):
            rivals = () if key in origins else spare
            twin = next((other for other in rivals if is_twin(spare[other], value)), None)
            if twin is not None:
                origins[key] = twin
                del spare[twin]
    return origins


def _share_a_member(one: Value, other: Value) -> bool:
    are_tables = isinstance(one, dict) and isinstance(other, dict)
    return are_tables and any(same(one[key], other[key]) for key in one.keys() & other.keys())


def same(one: Value, other: Value) -> bool:
    """Compare two values strictly: the order of keys matters, and `1` differs from `true`."""
    if one is other:
        return True
    if type(one) is not type(other):
        return False
    if isinstance(one, dict):
        return list(one) == list(other) and all(map(same, one.values(), other.values()))
    if isinstance(one, list):
        return len(one) == len(other) and all(map(same, one, other))
    return bool(one == other)
