"""The package scripts and make targets that a repository defines, in any of its folders."""

import posixpath
from fnmatch import fnmatchcase
from typing import NamedTuple

from harness_lint.engine.rule import Project
from harness_lint.harnesses.plugin_paths import table_at
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import items

_MAKEFILE = regex(r"(?:.*/)?(?:(?:GNUm|[Mm])akefile[^/]*|[^/]*\.(?:mk|mak|make))")
# A target may be in a list that a variable holds, so every word outside a recipe or a comment counts.
_OUTSIDE_RECIPES = regex(r"(?m)^[^\t#\n][^#\n]*|(?<=\\\n)[^#\n]*")
_WORD = regex(r"[\w.%/-]+(?:\\:[\w.%/-]+)*")
_INCLUDE = regex(r"(?m)^[ \t]*[-s]?include[ \t]+(.*)")
_MAKES_UP_TARGETS = regex(r"(?m)\$\(eval\b|^\.DEFAULT\s*:|^%\s*:")
_WRITES_A_MAKEFILE = (
    "CMakeLists.txt",
    "Makefile.am",
    "Makefile.in",
    "Makefile.PL",
    "configure",
    "configure.ac",
)


class Tasks(NamedTuple):
    names: set[str]
    globs: list[str]

    def lack(self, name: str) -> bool:
        return name not in self.names and not any(fnmatchcase(name, glob) for glob in self.globs)


def package_scripts(project: Project) -> Tasks | None:
    """Return None if there is no package that can be read, or if one is empty and so still to be written."""
    paths = [path for path in project.tree.paths if f"/{path}".endswith("/package.json")]
    if any(not source.size for source in filter(None, map(project.tree.get, paths))):
        return None
    packages = [table_at(path, project.tree) for path in paths]
    names = {str(name) for package in packages for name, _ in items(package.get("scripts"))}
    return Tasks(names, []) if any(packages) else None


def make_targets(project: Project) -> Tasks | None:
    """Return None if there is no makefile, if one is empty, or if only make could list the targets."""
    paths = [path for path in project.tree.paths if "ake" in path or path.endswith((".mk", ".mak"))]
    sources = filter(None, map(project.tree.get, filter(_MAKEFILE.fullmatch, paths)))
    texts = {source.path: source.searchable.text for source in sources}
    text, known = "\n".join(texts.values()), set(map(posixpath.basename, texts))
    included = (posixpath.basename(name) for line in _INCLUDE.findall(text) for name in line.split())
    if not texts or not all(texts.values()):
        return None
    if _MAKES_UP_TARGETS.search(text) or any(map(project.tree.lists, _WRITES_A_MAKEFILE)):
        return None
    if any(name not in known and ".env" not in name for name in included):
        return None
    words = {
        word.replace("\\", "") for line in _OUTSIDE_RECIPES.findall(text) for word in _WORD.findall(line)
    }
    return Tasks(words, [word.replace("%", "*") for word in words if "%" in word and word != "%"])
