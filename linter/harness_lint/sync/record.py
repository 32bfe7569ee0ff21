"""The committed record of the copies. docs/sync.md describes its format.

Each file that holds copies has a record of its own, so that two branches which add a skill each can merge.
"""

import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from harness_lint.errors import RunError
from harness_lint.harnesses import HARNESSES
from harness_lint.project.own_files import SYNC_FOLDER
from harness_lint.secrets.masking import mask_found
from harness_lint.sync.copies import Copy, mark_of
from harness_lint.sync.locations import may_hold_a_copy
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import Table, Value
from harness_lint.tree.tree import Tree

FORMAT = "harness-lint-sync/1"
_NOTICE = "# Written by `harness-lint sync`. Commit this file, and do not edit it."
_START_AGAIN = "restore it from git, or delete it: `harness-lint sync` takes over the copies that still match"
_LONGEST_NAME = 80
_MARKER = regex(r"(?m)^([<|=>])\1{6}[^\n]*\n?")
_WHOLE_CONFLICTS = regex(r"(?:<\|?=>)*")
_HASHES = regex(r"(?:\s*[0-9a-f]{8}\s)*")


class Record(NamedTuple):
    """What a sync knows about one file of a target."""

    path: str
    source: str
    """The harness that the copies were made from."""
    copies: Sequence[Copy] = ()
    own: frozenset[str] = frozenset()
    """Marks for what people wrote there themselves, where it could be taken for a copy or for leftovers."""

    def joined(self, other: "Record") -> "Record":
        """Return a record by which either version of a copy is ours."""
        return self._replace(copies=[*dict.fromkeys([*self.copies, *other.copies])], own=self.own | other.own)

    @property
    def text(self) -> str:
        head = {"format": FORMAT, "from": self.source, "path": self.path}
        lines = [_NOTICE, *_settings(head), *_hashes("own", sorted(self.own)), "# The copies follow."]
        for copy in self.copies:
            place = {"in-list" if copy.is_member else "keys": list(copy.keys)} if copy.keys else {}
            about = {"to": copy.target, "kind": copy.kind, "name": copy.name, **place}
            sources = ["sources = [", *(f"  {_spelt(each)}," for each in copy.sources), "]"]
            lines += ["", "[[copy]]", *_settings(about), *sources, *_hashes("lines", copy.hashes)]
        return "\n".join(lines) + "\n"


class DamagedRecordError(RunError):
    def __init__(self, path: str, cause: str, remedy: str = _START_AGAIN) -> None:
        super().__init__(f"{path} {cause}, so nothing is changed; {remedy}")
        self.path, self.cause, self.remedy = path, cause, remedy


def path_of_record(path: str) -> str:
    """The name is flat, since harnesses look for folders such as `.cursor` at any depth."""
    name = "-".join(re.findall(r"[a-z0-9]+", path.lower()))[-_LONGEST_NAME:]
    return f"{SYNC_FOLDER}{name}-{mark_of(path)}.toml"


def read_records(tree: Tree) -> Mapping[str, Record]:
    """Return the records by the path that each is about. Raise DamagedRecordError if one is unusable."""
    paths = (path for path in tree.under_even_if_ignored(SYNC_FOLDER) if path.endswith(".toml"))
    records = (_read(path, source) for path in paths if (source := tree.get_even_if_ignored(path)))
    return {record.path: record for record in records}


def _read(path: str, source: Source) -> Record:
    if source.path != path:
        raise DamagedRecordError(path, "is a link, or is inside one")
    text = source.searchable.text
    if "<<<<<<<" not in text:
        return _record_in(source)
    ours, theirs = (_record_in(Source(path, _one_side(text, opener))) for opener in "<=")
    return ours.joined(theirs)


def _one_side(text: str, opener: str) -> str:
    """Resolve each merge conflict to the lines after this marker, unless the markers are out of order."""
    pieces = _MARKER.split(text)
    markers, texts = pieces[1::2], pieces[2::2]
    if not _WHOLE_CONFLICTS.fullmatch("".join(markers)):
        return text
    return pieces[0] + "".join(
        each for marker, each in zip(markers, texts, strict=True) if marker in (opener, ">")
    )


def _record_in(source: Source) -> Record:
    document = source.parse(TOML)
    if isinstance(document, Fault):
        raise DamagedRecordError(source.path, f"does not parse: {document.cause}")
    table = document.value
    if table.get("format") != FORMAT:
        raise DamagedRecordError(
            source.path, f'does not have the format "{FORMAT}"', f"upgrade harness-lint, or {_START_AGAIN}"
        )
    try:
        path = _text(table["path"])
        copies = [_copy(path, each) for each in table.get("copy", ())]
        record = Record(path, _text(table["from"]), copies, frozenset(_hashes_in(table["own"])))
    except (KeyError, TypeError, AttributeError):
        raise DamagedRecordError(source.path, "lacks a key, or has a value of the wrong type") from None
    for copy in copies:
        target = HARNESSES.get(copy.target)
        if not (target and may_hold_a_copy(target, path, of_an_entry=bool(copy.keys))):
            raise DamagedRecordError(
                source.path, f"names {mask_found(path)}, which is not a file of its target"
            )
    if source.path != path_of_record(path):
        raise DamagedRecordError(source.path, "is not named after the file that it is about")
    return record


def _copy(path: str, table: Table) -> Copy:
    keys = _texts(table.get("in-list") or table.get("keys", []))
    target, kind, name = (_text(table[key]) for key in ("to", "kind", "name"))
    return Copy(
        path,
        keys,
        bool(table.get("in-list")),
        target,
        kind,
        name,
        _texts(table["sources"]),
        _hashes_in(table["lines"]),
    )


def _text(value: Value) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


def _texts(value: Value) -> tuple[str, ...]:
    return tuple(map(_text, value))


def _hashes_in(value: Value) -> tuple[str, ...]:
    if not _HASHES.fullmatch(value):
        raise TypeError
    return tuple(map(sys.intern, value.split()))


def _settings(table: Table) -> Iterator[str]:
    return (f"{key} = {_spelt(value)}" for key, value in table.items())


def _spelt(value: Value) -> str:
    """TOML spells texts and lists as JSON does, but has no raw DEL."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _hashes(key: str, hashes: Sequence[str]) -> list[str]:
    return [f'{key} = """', *hashes, '"""']
