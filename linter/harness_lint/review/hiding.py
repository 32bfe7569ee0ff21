"""Find where harness-lint's own config, baseline, pins and comments now hide more."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby

from harness_lint.engine.baseline import load_baseline
from harness_lint.errors import RunError
from harness_lint.project.config import Config
from harness_lint.project.config_loader import find_config, possible_config
from harness_lint.project.own_files import BASELINE_FILE, PINS_FOLDER
from harness_lint.project.severity import Severity
from harness_lint.project.suppression import Suppressions
from harness_lint.review.change import Area, Effect
from harness_lint.review.difference import ABSENT, Difference, Place, ticked
from harness_lint.review.reviewed_file import ReviewedFile
from harness_lint.review.settings import SettingsComparison
from harness_lint.review.texts import are_the_same
from harness_lint.review.wording import Found, Side
from harness_lint.spec import access
from harness_lint.spec.access import ListKind, RuleList, Scale, Setting
from harness_lint.syntax.document import Document
from harness_lint.syntax.source import Source
from harness_lint.syntax.toml_document import TOML
from harness_lint.tree.tree import Tree


def hidden_by_own_files(old: Tree, new: Tree, defaults: Mapping[str, Severity]) -> Iterator[Found]:
    """`defaults` holds each rule's default severity."""
    yield from _by_the_config(old, new, defaults)
    yield from _by_the_baseline(old, new)
    gone = [path for path in old.under(PINS_FOLDER) if not new.get(path)]
    for source in filter(None, map(old.get, gone)):
        yield _hides("a pin", Place({}), ABSENT), Side(source), Side()


def hidden_by_comments(old: ReviewedFile | None, new: ReviewedFile) -> Iterator[Difference]:
    """A comment also hides more if the line that it applies to has changed."""
    if old and are_the_same(old.source, new.source):
        return
    known = Counter(each.value for each in _comments(old)) if old else Counter()
    for comment in _comments(new):
        known[comment.value] -= 1
        if known[comment.value] < 0:
            yield _hides("a comment that hides findings", ABSENT, comment)


def _comments(file: ReviewedFile) -> Iterator[Place]:
    source = file.source.searchable
    if source.is_binary or "harness-lint" not in source.text:
        return
    parsed = file.readers[0].parse() if file.readers else None
    lines = [each.of(source.text).strip() for each in source.lines]
    comments = Suppressions(source, parsed if isinstance(parsed, Document) else None).all
    for line, (first, *_) in groupby((each for each in comments if each.code), lambda each: each.line):
        yield Place("\n".join(lines[line - 1 : line + 1]).strip(), offset=first.at.start)


def _by_the_config(old: Tree, new: Tree, defaults: Mapping[str, Severity]) -> Iterator[Found]:
    sources = [possible_config(tree) for tree in (old, new)]
    if not any(sources) or (sources[0] and sources[1] and are_the_same(sources[0], sources[1])):
        return
    documents = [source and source.parse(TOML) for source in sources]
    sides = [Side(s, d if isinstance(d, Document) else None) for s, d in zip(sources, documents, strict=True)]
    try:
        configs = [find_config(tree) for tree in (old, new)]
        was, now = (Place(each.table, each.keys) if each else ABSENT for each in configs)
    except RunError:
        yield _unreadable("harness-lint's config", *sources), sides[0], sides[1]
        return
    for each in SettingsComparison(_settings(defaults), owner=" in harness-lint's config").of(was, now):
        if each.effect is Effect.WIDENED:
            yield each._replace(area=Area.HIDDEN), sides[0], sides[1]


def _settings(defaults: Mapping[str, Severity]) -> list[Setting]:
    def scale(pattern: str, order: list[Severity], default: Severity) -> Scale:
        return Scale(pattern, [(each.value, None) if each is default else each.value for each in order])

    return [
        RuleList("select", ListKind.REQUIRES_ONLY),
        RuleList("exclude", ListKind.ALLOWS, exception="!"),
        *access.allows("ignore per-file-ignores.* extra-events sync.exclude"),
        *access.forbids("harnesses sync.to"),
        *(scale(f"severity.{code}", list(Severity), default) for code, default in defaults.items()),
        scale("fail-on", list(reversed(Severity)), Config().fail_on),
        Scale("scope", [("project", None), "user"]),
        *access.unranked("severity.* plugins"),
    ]


def _by_the_baseline(old: Tree, new: Tree) -> Iterator[Found]:
    before, after = (tree.get(BASELINE_FILE) for tree in (old, new))
    if not after or (before and are_the_same(before, after)):
        return
    try:
        known, entries = (Counter(each[:3] for each in load_baseline(tree).entries) for tree in (old, new))
    except RunError:
        yield _unreadable("the baseline", before, after), Side(before), Side(after)
        return
    for (path, code), same in groupby((entries - known).elements(), lambda entry: entry[:2]):
        faults = [fault for *_, fault in same]
        counted = "one more finding" if len(faults) == 1 else f"{len(faults):,} more findings"
        place = Place({}, offset=max(after.text.find(faults[0]), 0))
        subject = f"{counted} of {ticked(code)} in {ticked(path)}"
        verb = f"{'is' if len(faults) == 1 else 'are'} hidden by the baseline"
        yield _hides(subject, ABSENT, place)._replace(verb=verb), Side(before), Side(after)


def _unreadable(subject: str, old: Source | None, new: Source | None) -> Difference:
    return _hides(subject, Place(old), Place(new))._replace(
        consequence="and one version of it cannot be read"
    )


def _hides(subject: str, old: Place, new: Place) -> Difference:
    return Difference(Effect.WIDENED, Area.HIDDEN, subject, old, new)
