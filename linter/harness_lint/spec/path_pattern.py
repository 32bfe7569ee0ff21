"""Patterns for the paths at which a harness looks for files."""

import re
from functools import cached_property
from typing import NamedTuple

from harness_lint.syntax.regex import regex

_WILDCARDS = {"**/": "(?:.*/)?", "*": "[^/]*", "<name>": "(?P<name>[^/]+)", "<path>": "(?P<name>.+)"}

_SPECIAL = regex(r"(<name>|<path>|\*\*/|\*)")


class PathMatch(NamedTuple):
    """A path, split by the pattern of its location."""

    project: str
    """The folder that the pattern starts from: "" for the root, otherwise such as "api/"."""
    before: str
    name: str
    after: str

    def renamed(self, name: str) -> str:
        return self.before + name + self.after

    @classmethod
    def of_file(cls, path: str, project: str) -> "PathMatch":
        """Return the match for a file that is in no location, and so is named after its file name."""
        folder, slash, name = path.rpartition("/")
        return cls(project, folder + slash, name, "")

    @classmethod
    def of_skill(cls, path: str, project: str) -> "PathMatch":
        """Return the match for a skill, which is named after its folder.

        At the repository's root it has no folder of its own, and so no supporting files.
        """
        folder, slash, name = path.rpartition("/")
        return (
            cls.of_file(folder, project)._replace(after=slash + name) if slash else cls.of_file(path, project)
        )


class PathPattern:
    """A pattern of paths, relative to the root or to any project nested in it.

    `<name>` is one segment and `<path>` is several; either gives the primitive's name. `*` and `**/` are
    as in a glob. The first segment is literal.
    """

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        self.top = pattern.partition("/")[0]
        parts = _SPECIAL.split(pattern)
        self.literal_start, self._end = parts[0], parts[-1]

    def match(self, path: str) -> PathMatch | None:
        # Most locations are never met, and so need not be compiled.
        match = path.endswith(self._end) and self.literal_start in path and self._regex.fullmatch(path)
        if not match:
            return None
        if "name" not in self._regex.groupindex:
            return PathMatch.of_file(path, match["project"])
        return PathMatch(
            match["project"], path[: match.start("name")], match["name"], path[match.end("name") :]
        )

    @property
    def nests(self) -> bool:
        """Whether a name in this location can contain folders, as "git/sync" does."""
        return "<path>" in self.pattern

    def path_for(self, project: str, name: str = "") -> str:
        """Return the simplest path that matches the pattern, for this project and name."""
        return project + re.sub("<name>|<path>", lambda _: name, self.pattern.replace("**/", ""))

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        parts = (_WILDCARDS.get(part) or re.escape(part) for part in _SPECIAL.split(self.pattern))
        return re.compile("(?P<project>(?:.*/)?)" + "".join(parts), re.DOTALL)
