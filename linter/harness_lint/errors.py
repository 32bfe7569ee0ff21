"""Errors that stop a run, as opposed to findings."""

from collections.abc import Collection
from pathlib import Path


class RunError(Exception):
    """The run cannot go on: wrong usage, bad config, or a file that cannot be read. One sentence says why."""


def unreadable(path: str, error: OSError) -> RunError:
    return RunError(f"cannot read {path}: {error.strerror}")


def describe_bug(culprit: str, error: BaseException, package: str | None = None) -> str:
    """Name a crash by its type and place. Its own message may quote a secret, so that is left out."""
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
    return f"{culprit} ({place}); this is a bug in {package or 'harness-lint'}"


def advice_for(name: str, known: Collection[str]) -> str:
    """Suggest what to type in place of an unknown name."""
    from difflib import get_close_matches

    spellings = {_plain(each): each for each in known}
    guesses = get_close_matches(_plain(name), spellings, n=1) or [s for s in spellings if _plain(name) in s]
    return f'did you mean "{spellings[guesses[0]]}"?' if guesses else f"choose from {', '.join(known)}"


def _plain(name: str) -> str:
    return name[:100].lower().replace("-", "_")
