"""Decide which paths not to lint."""

from functools import lru_cache

from harness_lint.harnesses.other_tools import GENERATORS
from harness_lint.tree.patterns import Patterns

_EXCLUDED_FOLDERS = frozenset(
    "fixture fixtures __fixtures__ test-fixtures test_fixtures testfixtures testdata test-data test_data "
    "__snapshots__ node_modules third_party third-party vendor".split()
)


def is_excluded_by_default(folder: str) -> bool:
    """Whether a project in this folder is test input, a template to fill in, or somebody else's code."""
    return "{{" in folder or not _EXCLUDED_FOLDERS.isdisjoint(folder.lower().split("/"))


class Exclusions(Patterns):
    """The config's `exclude` patterns, on top of the default exclusions."""

    def admits(self, path: str, project: str) -> bool:
        """Whether to lint a path that was found in this project folder."""
        is_excluded = self.match(path)
        always, by_default = _how_excluded(project)
        return not (always or (by_default if is_excluded is None else is_excluded))


@lru_cache(maxsize=256)  # the files of one project follow each other
def _how_excluded(project: str) -> tuple[bool, bool]:
    """Return whether a project folder is always excluded, and whether it is by default."""
    belongs_to_a_generator = any(f"/{folder}/" in f"/{project}" for folder in GENERATORS.values())
    return belongs_to_a_generator, is_excluded_by_default(project)
