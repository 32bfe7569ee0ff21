"""Tell whether a file that no harness loads by itself is used in another way."""

from harness_lint.project.project import Project
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source

_MAY_START_A_HARNESS = regex(
    r"(?:^|/)(?:(?:package|plugin|marketplace|devcontainer|tasks)\.json|Makefile|Dockerfile|[Jj]ustfile)$"
    r"|^\.github/.*\.ya?ml$|\.sh$"
)


def is_mentioned(path: str, folder: str, project: Project) -> bool:
    """Whether a harness file, or a script that may start a harness, has the path from this folder in it."""
    name = path.removeprefix(folder).encode(errors="surrogateescape")
    return any(name in source.data for source in project.once(_files_that_may_mention) if source.path != path)


def _files_that_may_mention(project: Project) -> set[Source]:
    launchers = map(project.tree.get, filter(_MAY_START_A_HARNESS.search, project.tree.paths))
    sources = {*(file.source for file in project.graph.harness_files), *filter(None, launchers)}
    return {source.searchable for source in sources}
