"""Trouble that is no finding."""

from pathlib import Path


class RunError(Exception):
    """The run cannot go on: wrong usage, bad config, or a file that cannot be read. One sentence says why."""


def describe_bug(culprit: str, error: Exception) -> str:
    """Name a crash by its type and place. Its own message may quote a secret, so that is left out."""
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
    return f"{culprit} ({place}); this is a bug in harness-lint"
