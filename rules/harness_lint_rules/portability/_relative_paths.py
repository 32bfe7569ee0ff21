"""The fix that makes a path relative, where it is sure to mean a file of the repository."""

import posixpath

from harness_lint.discovery.candidates import TOP_NAMES, project_of
from harness_lint.engine.rule import Load
from harness_lint.formats.imports import relative_to
from harness_lint.syntax.changes import Change, StringChange, TextChange
from harness_lint.syntax.regex import regex
from harness_lint.syntax.shell_edits import changes_folder, is_in_text, with_expansion
from harness_lint.syntax.text import Span
from harness_lint.syntax.values import KeyPath, value_at
from harness_lint.tree.tree import Tree

# A home folder has harness folders too, but is not a checkout. Nor is an installed copy of the project.
_PLAIN_PATH = regex(r"(?:[A-Za-z]:|/mnt/[a-z]|/var)?(?:(?:/[Uu]sers|/home)/[^/]+|/root)?/(?P<folders>[^/].*)")
_INSTALLED = regex(r"\..*|node_modules|site-packages")
_NAME_GOES_ON = regex(r"[\w-]|\.\w")


def in_prose(load: Load, at: Span, root: str) -> Change | None:
    text, found_file = load.document.text, load.found
    inner = _inside(at.of(text), root, found_file.tree)
    if not inner or project_of(found_file.path) or load.search_path.published:
        return None
    if text.endswith(("@", "]("), 0, at.start):  # an import or a link starts from its own file
        inner = relative_to(found_file.path, inner)
    return TextChange([(at, inner)])


def in_command(load: Load, keys: KeyPath, at: Span, path: str, root: str) -> Change | None:
    """Return the fix for a path in a hook's shell line or an MCP server's entry.

    For other paths the base folder is not known.
    """
    document, found_file = load.document, load.found
    inner, part = _inside(path, root, found_file.tree), document.part_at(keys, at)
    plugin = found_file.path_match.project if load.search_path.published else ""
    if inner is None or not part or found_file.path_match.project != plugin or not inner.startswith(plugin):
        return None
    inner = inner.removeprefix(plugin)
    string, tail = value_at(document.value, keys), inner and "/" + inner
    if part.of(string) != path or _NAME_GOES_ON.match(string, part.end):
        return None
    if keys in load.contents.shell_lines:
        return _in_shell_line(load, keys, string, part, tail)
    return _in_server(load, keys, part, tail)


def _in_shell_line(load: Load, keys: KeyPath, line: str, part: Span, tail: str) -> Change | None:
    if is_in_text(line, part.start):
        return None
    if (start := load.root_in_hooks) != ".":
        return StringChange(keys, *with_expansion(line, part, start, tail))
    starts = {each.folder for each in load.contents.commands if any(word.keys == keys for word in each.words)}
    has_left_the_root = changes_folder(line[: part.start]) or not starts <= {"", ".", "./"}
    return None if has_left_the_root else StringChange(keys, part, start + tail)


def _in_server(load: Load, keys: KeyPath, part: Span, tail: str) -> Change | None:
    server = load.contents.primitive_at(keys)
    if not server or not server.name:
        return None
    starts_elsewhere = "cwd" in value_at(load.document.value, server.keys) and keys[-1] != "cwd"
    return None if starts_elsewhere else StringChange(keys, part, load.format.root_in_servers + tail)


def _inside(spelling: str, root: str, tree: Tree) -> str | None:
    """Return the path from the root, whether it points into this checkout or into somebody else's."""
    path = spelling.replace("\\", "/")
    if ".." in path.split("/"):
        return None
    if path == root or path.startswith(root + "/"):
        return path[len(root) + 1 :]
    plain = _PLAIN_PATH.fullmatch(path)
    segments = plain["folders"].split("/") if plain else []
    for index, folder in enumerate(segments[:-1], start=1):
        if _INSTALLED.fullmatch(folder):
            break
        inner = "/".join(segments[index:])
        is_a_checkout = folder == posixpath.basename(root) or segments[index] in TOP_NAMES
        if is_a_checkout and (tree.lists(inner) or tree.has_folder(inner.rstrip("/") + "/")):
            return inner
    return None
