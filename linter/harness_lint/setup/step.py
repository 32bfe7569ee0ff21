"""One thing that `init` does."""

from typing import NamedTuple

from harness_lint.syntax.source import Source


class Step(NamedTuple):
    path: str
    outcome: str
    """What to tell the user."""
    content: bytes | None = None
    """None if the file is to stay as it is."""
    was: bytes | None = None

    @classmethod
    def writing(cls, path: str, source: Source | None, text: str, outcome: str) -> "Step":
        """Return a step that writes the text. `source` is the existing file, if there is one."""
        if source is None:
            return cls(path, outcome, text.encode())
        return cls(path, outcome, source.with_text(text).data, source.data)
