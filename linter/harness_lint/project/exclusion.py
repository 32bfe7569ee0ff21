"""Which paths are none of this repository's business."""

import re
from collections.abc import Sequence
from contextlib import suppress

_EXCLUDED_FOLDERS = frozenset(
    "fixture fixtures __fixtures__ test-fixtures test_fixtures testfixtures testdata test-data test_data "
    "__snapshots__ node_modules third_party third-party vendor".split()
)


def is_excluded_by_default(folder: str) -> bool:
    """Whether a project in this folder is test input, a template to fill in, or somebody else's code."""
    return "{{" in folder or not _EXCLUDED_FOLDERS.isdisjoint(folder.lower().split("/"))


class Patterns:
    """Gitignore-style patterns."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._spec = None
        if patterns:
            from pathspec import GitIgnoreSpec  # slow to import, and most runs have no patterns

            self._spec = GitIgnoreSpec.from_lines(patterns)

    @classmethod
    def of_gitignore(cls, text: str) -> "Patterns":
        """Git passes over a line that is no pattern."""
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

    def admits(self, path: str, project: str) -> bool:
        """Taken as `exclude`: whether to lint a path that was found in this project folder."""
        is_excluded = self.match(path)
        return not (is_excluded_by_default(project) if is_excluded is None else is_excluded)
