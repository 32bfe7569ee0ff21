"""When exporting, put the source's values back wherever a manifest still has their redacted form."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from harness_lint.manifests.redaction import public_keys, redact_command
from harness_lint.syntax.shell import all_words
from harness_lint.syntax.text import Span, splice
from harness_lint.syntax.values import Value


def restore(edited: Value, public: Value, source: Value) -> Value:
    """Return a manifest's value, with the source's value wherever the redacted form is unchanged."""
    if edited == public:
        return source
    if isinstance(edited, dict) and isinstance(public, dict) and isinstance(source, dict):
        keys = public_keys(source)
        restored = {
            keys.get(name, name): restore(value, public[name], source[keys[name]])
            if name in public
            else value
            for name, value in edited.items()
        }
        return restored | {key: source[key] for name, key in keys.items() if name not in public}
    if isinstance(edited, list) and isinstance(public, list) and isinstance(source, list):
        origins = dict(_origins(list(map(repr, edited)), list(map(repr, public))))
        return [
            restore(item, public[origins[index]], source[origins[index]]) if index in origins else item
            for index, item in enumerate(edited)
        ]
    return edited


def restore_command(edited: str, source: str) -> str:
    """Restore a shell line word by word."""
    public = redact_command(source).text
    if edited == public:
        return source
    new, old, real = map(_words, (edited, public, source))
    if len(old) != len(real):
        return edited
    origins = _origins([span.of(edited) for span in new], [span.of(public) for span in old])
    pairs = ((new[index], old[origin], real[origin]) for index, origin in origins)
    return splice(edited, [(at, to.of(source)) for at, was, to in pairs if at.of(edited) == was.of(public)])


def _words(line: str) -> list[Span]:
    return [word.span for command in all_words(line) for word in command.words]


def _origins(edited: Sequence[str], public: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Map the index of each edited item to the index of the redacted item that it came from.

    Equal neighbors count as one: if one of two placeholders in a row was removed, nobody can tell which.
    """
    from difflib import SequenceMatcher

    new, old = (
        [list(run) for _, run in groupby(range(len(each)), each.__getitem__)] for each in (edited, public)
    )
    new_runs, old_runs = (
        [(each[run[0]], len(run)) for run in runs] for each, runs in ((edited, new), (public, old))
    )
    for verb, start, end, old_start, old_end in SequenceMatcher(
        None, new_runs, old_runs, False
    ).get_opcodes():
        if verb == "equal" or end - start == old_end - old_start:
            for run, old_run in zip(new[start:end], old[old_start:old_end], strict=True):
                yield from zip(run, old_run, strict=True) if len(run) == len(old_run) else ()
