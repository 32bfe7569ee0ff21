"""Gitignore-style patterns."""

import re
from collections.abc import Sequence
from contextlib import suppress


class Patterns:
    """A list of patterns, as in a `.gitignore`."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._spec = None
        if patterns:
            from pathspec import GitIgnoreSpec  # slow to import, and most runs have no patterns

            self._spec = GitIgnoreSpec.from_lines(patterns)

    @classmethod
    def of_gitignore(cls, text: str) -> "Patterns":
        """Read a `.gitignore`. Like git, skip a line that is not a valid pattern."""
        lines = text.splitlines()
        with suppress(ValueError, re.error):
            return cls(lines)
        patterns = []
        for line in lines:
            with suppress(ValueError, re.error):
                cls([line])
                patterns.append(line)
        return cls(patterns)

    def match(self, path: str) -> bool | None:
        """True if a pattern names the path, False if a `!` pattern takes it back, and otherwise None."""
        return self._spec.check_file(path).include if self._spec else None
