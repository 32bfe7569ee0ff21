"""Find the files that a script runs, imports or reads, as far as its text shows."""

import posixpath
from collections.abc import Iterator

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.scripts import is_a_posix_script, is_surely_a_script, scripts_in
from harness_lint.syntax.faults import MAX_SETTING
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.tree.tree import Tree

_COMMENT_LINE = regex(r"(?m)^[ \t]*(?:#|//|\*).*")
_FILE_NAME = regex(r"(?<![\w.-])(?:[\w.-]{1,100}/){0,10}[\w.-]{1,100}\.\w{1,5}\b")
_PYTHON_IMPORT = regex(
    r"(?m)^[ \t]*(?:from +(?P<dots>\.*)(?P<package>[\w.]*) +)?import +(?P<names>\([^()]*|.*)"
)
_PYTHON_NAME = regex(r"[\w.]+")
_JAVASCRIPT_IMPORT = regex(
    r"""\b(?:from|import|require)[ (]{0,3}["'](\.\.?/[^"'\n]{0,200}?)(?:\.[cm]?js)?["']"""
)
_JAVASCRIPT_ENDINGS = ("", *".js .mjs .cjs .ts .mts .tsx .json /index.js /index.ts".split())


def helpers_of(script: Source, origin: HarnessFile | None, tree: Tree) -> list[Source]:
    """`origin` is the file whose command leads to the script."""
    if script.size > MAX_SETTING or script.is_binary:
        return []
    folder, text = posixpath.dirname(script.path), _COMMENT_LINE.sub("", script.text)
    project = origin.project if origin else ""
    is_shell = is_a_posix_script(script)
    run = (each.source for each in scripts_in(script.text, folder, origin)) if origin and is_shell else ()
    imports = (_normal(folder, name) for name in _imported(text))
    found = (*run, *map(tree.get, imports), *_named(text, folder, project, tree))
    return [each for each in dict.fromkeys(found) if each and each is not script]


def _imported(text: str) -> Iterator[str]:
    for found in _JAVASCRIPT_IMPORT.finditer(text):
        yield from (found[1] + ending for ending in _JAVASCRIPT_ENDINGS)
    for found in _PYTHON_IMPORT.finditer(text):
        package = found["package"] or ""
        up = "../" * (len(found["dots"] or ".") - 1)
        for name in _PYTHON_NAME.findall(found["names"]):
            steps = f"{package}.{name}".strip(".").split(".")
            for module in ("/".join(steps[: end + 1]) for end in range(min(len(steps), 10))):
                yield from (f"{up}{module}.py", f"{up}{module}/__init__.py")


def _named(text: str, folder: str, project: str, tree: Tree) -> Iterator[Source]:
    """A script also names the files that it only checks or writes, so few count beyond its own folder.

    In that folder a file's name is enough, since a path is often put together from parts.
    """
    names = dict.fromkeys(_FILE_NAME.findall(text))
    if folder + "/" not in ("/", project):
        wanted = {posixpath.basename(name) for name in names if not name.endswith(".md")}
        beside = (path for path in tree.under(folder + "/") if posixpath.basename(path) in wanted)
        yield from filter(None, map(tree.get, beside))
    # The first part may be a variable, such as `$DIR/lint.sh`.
    paths = (
        _normal(start, each)
        for name in names
        for each in (name, name.partition("/")[2])
        for start in (folder, project)
    )
    yield from filter(is_surely_a_script, filter(None, map(tree.get, paths)))


def _normal(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name))
