"""The baseline: findings that a repository has accepted, and that are no longer reported."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from harness_lint.engine.findings import LocatedFinding, digest
from harness_lint.errors import RunError
from harness_lint.project.file import File
from harness_lint.project.own_files import BASELINE_FILE
from harness_lint.project.required_files import parse_or_stop
from harness_lint.secrets.masking import mask_found
from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.values import Value
from harness_lint.tree.tree import Tree

FORMAT = "harness-lint-baseline/1"
_REMEDY = "run `harness-lint baseline` to write it again, or pass --no-baseline"
# Sixteen bits of a hash show that a secret was replaced, and are far too few to reveal it.
_SECRET_DIGITS = 4
_DIGITS = 16


class BaselineEntry(NamedTuple):
    path: str
    code: str
    fault: str
    """A hash that is equal for copies of one finding, wherever they are in the file."""
    context: str
    """A hash of the finding's line. It only decides which of several copies is the old one."""


class Baseline:
    def __init__(self, entries: Iterable[BaselineEntry] = ()) -> None:
        self.entries = sorted(entries)
        self._by_path: dict[str, list[BaselineEntry]] = {}
        for entry in self.entries:
            self._by_path.setdefault(entry.path, []).append(entry)

    def split(
        self, file: File, findings: Sequence[LocatedFinding]
    ) -> tuple[list[LocatedFinding], list[BaselineEntry]]:
        """Return the findings that are new, and the entries that hide the others.

        Each entry hides one finding.
        """
        known = self._by_path.get(mask_found(file.path)) if findings and self._by_path else None
        if not known:
            return list(findings), []
        entries = entries_of(file, findings)
        old: dict[int, BaselineEntry] = {}
        # Findings whose line has not changed are matched first.
        for length in (len(BaselineEntry._fields), len(BaselineEntry._fields) - 1):
            spare: dict[tuple[str, ...], list[BaselineEntry]] = {}
            for entry in (Counter(known) - Counter(old.values())).elements():
                spare.setdefault(entry[:length], []).append(entry)
            for index, entry in enumerate(entries):
                if index not in old and (entries_alike := spare.get(entry[:length])):
                    old[index] = entries_alike.pop()
        return [each for index, each in enumerate(findings) if index not in old], list(old.values())

    def as_json(self) -> str:
        return canonical({"format": FORMAT, "findings": [entry._asdict() for entry in self.entries]}) + "\n"


def entries_of(file: File, findings: Iterable[LocatedFinding]) -> list[BaselineEntry]:
    path, secrets = mask_found(file.path), {secret.span for secret in file.secrets}
    entries = []
    for finding, at, identity, *_ in findings:
        trace = digest(path, at.of(file.source.text))[:_SECRET_DIGITS] if at in secrets else ""
        keys = file.document and file.document.keys_at(at.start)
        names = mask_found(" ".join(key for key in keys or () if isinstance(key, str)))
        line = "".join(finding.excerpt or ()).strip().removesuffix(",")
        fault, context = digest(identity, trace), digest(names, line)
        entries.append(BaselineEntry(path, finding.code, fault[:_DIGITS], context[:_DIGITS]))
    return entries


def load_baseline(tree: Tree) -> Baseline:
    """Parse and validate the baseline without pydantic, which is too slow to import on every commit."""
    source = tree.get_even_if_ignored(BASELINE_FILE) or tree.get_left_out(BASELINE_FILE)
    if source is None:
        return Baseline()
    table = parse_or_stop(source, STRICT_JSON, _REMEDY).value
    if table.get("format") != FORMAT:
        raise RunError(f'{BASELINE_FILE}: its `format` is not "{FORMAT}"; upgrade harness-lint, or {_REMEDY}')
    findings = table.get("findings")
    if not isinstance(findings, list) or not all(map(_is_entry, findings)):
        raise RunError(
            f"{BASELINE_FILE}: each of `findings` must have {', '.join(BaselineEntry._fields)}; {_REMEDY}"
        )
    return Baseline(BaselineEntry(*(each[name] for name in BaselineEntry._fields)) for each in findings)


def _is_entry(value: Value) -> bool:
    return isinstance(value, dict) and all(isinstance(value.get(name), str) for name in BaselineEntry._fields)
