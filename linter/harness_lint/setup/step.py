"""One thing that `init` does."""

from typing import NamedTuple

from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source

RUNS_US_ALREADY = "runs harness-lint already"
_OUTSIDE_A_COMMENT = regex(r"(?m)^[^#\n]*\bharness-lint\b(?![./])")


class Step(NamedTuple):
    path: str
    outcome: str
    """What to tell the user."""
    content: bytes | None = None
    """None if the file is to stay as it is."""
    was: bytes | None = None
    is_a_program: bool = False
    turned_on_by: str = ""
    """The command that each clone needs before the file takes effect."""

    @classmethod
    def writing(cls, path: str, source: Source | None, text: str, outcome: str) -> "Step":
        """Return a step that writes the text. `source` is the existing file, if there is one."""
        if source is None:
            return cls(path, outcome, text.encode())
        return cls(path, outcome, source.with_text(text).data, source.data)


def runs_us(config: Source) -> bool:
    return bool(_OUTSIDE_A_COMMENT.search(config.text))
