"""Find the links among a harness's files, and the paths that links to folders add."""

from collections.abc import Iterator
from typing import NamedTuple

from harness_lint.discovery.candidates import could_be_links_in_plugins, loadable_among
from harness_lint.discovery.home import candidates_at_home
from harness_lint.formats.imports import named_from
from harness_lint.syntax.source import Source
from harness_lint.tree.tree import Overlay, Tree

_MAX_LINKED_FOLDERS = 4
_LONGEST_TARGET = 500


class LinkedTree(NamedTuple):
    tree: Tree
    """If `.claude/skills` is a link to `skills`, this lists each of those files under both folders."""
    candidates: list[str]
    """The few paths that are in a harness's folder, or have the name of one of its files."""
    links: dict[str, str]
    """The target of each link among the candidates, as it is written."""


def with_linked_folders(tree: Tree) -> LinkedTree:
    direct = [*loadable_among(tree.paths), *candidates_at_home(tree)]
    links = {path: target for path in direct if (target := tree.link_target(path))}
    in_plugins = filter(tree.link_target, could_be_links_in_plugins(tree.paths, direct))
    aliases = [alias for link in sorted({*links, *in_plugins}) for alias in _through(link, (), tree)]
    linked = Overlay(tree, {}, aliases=aliases) if aliases else tree
    return LinkedTree(linked, sorted({*direct, *aliases}), links)


def path_held_by(source: Source, tree: Tree) -> str | None:
    """Return the file or folder whose relative path is all that a file holds, as in a link saved as text."""
    name = source.text.strip() if source.size <= _LONGEST_TARGET else ""
    path = named_from(source.path, name)
    return path if ("." in name or "/" in name) and path != source.path and tree.has(path) else None


def _through(link: str, followed: tuple[str, ...], tree: Tree) -> Iterator[str]:
    """Yield the paths that lead through this link, if its target is a folder."""
    target = tree.real_path(link)
    if target is None or len(followed) == _MAX_LINKED_FOLDERS:
        return
    folder = "" if target == "." else target + "/"
    if any(earlier.startswith(folder) for earlier in followed):
        return
    for path in tree.under(folder):
        inner = _through(path, (*followed, link), tree) if tree.link_target(path) else ()
        yield from (f"{link}/{each.removeprefix(folder)}" for each in (path, *inner))
