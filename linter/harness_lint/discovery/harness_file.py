"""One file as one harness reads it."""

import posixpath
from functools import cached_property

from harness_lint.discovery.home import search_paths_for
from harness_lint.formats.contents import FileContents
from harness_lint.formats.frontmatter import gets_frontmatter
from harness_lint.formats.handlers import Hook, working_hooks
from harness_lint.formats.hook_script import HookScript
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.refusals import why_refused
from harness_lint.harnesses.harness import Harness
from harness_lint.harnesses.search_path import SearchPath
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.path_pattern import PathMatch
from harness_lint.spec.schema import Schema
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import MAX_SETTING, Fault
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.syntax.values import KeyPath, Table
from harness_lint.tree.tree import Tree, folders_down_to

_HOME = regex(r"(?:~|\$HOME|\$\{(?:HOME|env:HOME|userHome)\}|\{env:HOME\})/")


class HarnessFile:
    def __init__(self, harness: Harness, search_path: SearchPath, found: FoundFile) -> None:
        self.harness = harness
        self.search_path = search_path
        self.found = found
        self.format, self.source = search_path.format, found.source
        self.path = found.path
        """The path at which the harness finds the file. It may lead through a link."""
        self.project = found.path_match.project
        """The folder of the file's project: "" for the root, otherwise such as "api/"."""

    @classmethod
    def at(cls, harness: Harness, path: str, tree: Tree) -> "HarnessFile | None":
        """Return the file at a path, if that is in one of the harness's locations."""
        search_path = next(
            (each for each in search_paths_for(harness, path, tree) if each.location.match(path)), None
        )
        path_match = search_path and search_path.location.match(path)
        if not (
            search_path and path_match and search_path.only_if(path, tree) and (source := tree.get(path))
        ):
            return None
        return cls(harness, search_path, FoundFile(harness.id, path, path_match, source, tree))

    @classmethod
    def elsewhere(
        cls, harness: Harness, search_path: SearchPath, path: str, project: str, tree: Tree
    ) -> "HarnessFile | None":
        """Return a text file that is in no location, because a config or an import names it."""
        source = tree.get(path)
        if not source or source.is_binary:
            return None
        return cls(
            harness, search_path, FoundFile(harness.id, path, PathMatch.of_file(path, project), source, tree)
        )

    def with_source(self, source: Source) -> "HarnessFile":
        """Return this file as it would be with other content."""
        return HarnessFile(self.harness, self.search_path, self.found._replace(source=source))

    def in_tree(self, tree: Tree) -> "HarnessFile":
        """Return the file at this path of another tree."""
        harness, path, path_match, source, _, compatible = self.found
        found = FoundFile(harness, path, path_match, tree.get(path) or source, tree, compatible)
        return HarnessFile(self.harness, self.search_path, found)

    @property
    def depth(self) -> int:
        """A number that grows from the user's own files, through the root's, down to the deepest folder's."""
        return -1 if self.search_path.at_home else len(self.project)

    def path_from_home(self, name: str) -> str | None:
        """Return the tree's path for a name that starts in the home folder, if the tree has that folder."""
        tree = self.found.tree
        home = self.project if self.search_path.at_home else tree.home or None
        if home is None:
            return None
        start = _HOME.match(name)
        rest = name[start.end() :] if start else name.removeprefix(tree.home_folder)
        return posixpath.normpath(home + rest) if rest != name else None

    @property
    def is_outside_the_root(self) -> bool:
        """Whether the file belongs in the root, but is in a subfolder."""
        return self.search_path.root_only and bool(self.project)

    @property
    def has_neighbor(self) -> bool:
        """Whether a file that its location's ownership depends on is in the same folder."""
        paths = map(self.found.path_match.renamed, self.search_path.ownership.neighbors)
        return any(map(self.found.tree.lists, paths))

    @property
    def hidden_by(self) -> "HarnessFile | None":
        """The config that the harness reads in place of this one."""
        path = self.search_path.hidden_by
        return HarnessFile.at(self.harness, self.project + path, self.found.tree) if path else None

    @property
    def is_for_another_tool(self) -> bool:
        """Whether the file only happens to have the name of one of the harness's files."""
        return self.search_path.ownership.is_own and self.has_neighbor

    @property
    def why_skipped(self) -> str:
        """Why the harness passes over the file although it is in a location, or "" if it does not."""
        prefix, key = self.search_path.unless_name_starts, self.search_path.only_with_key
        if prefix and self.found.path_match.name.startswith(prefix):
            return f"its name starts with `{prefix}`"
        if key and f'"{key}"' not in self.source.searchable.text:
            return f"it has no `{key}`"
        return "it is inside another skill's folder" if self._is_inside_a_skill else ""

    @property
    def _is_inside_a_skill(self) -> bool:
        _, before, _, after = self.found.path_match
        if not (self.harness.startup.skips_inner_skills and after.startswith("/")):
            return False
        top = self.project + self.search_path.location.literal_start
        return any(self.found.tree.lists(each + after[1:]) for each in folders_down_to(before) if each > top)

    @property
    def rank(self) -> int:
        """The position of the file's location among the harness's. A file that a config names is last."""
        search_paths = (self.harness.home if self.search_path.at_home else self.harness).search_paths
        return search_paths.index(self.search_path) if self.search_path in search_paths else len(search_paths)

    def parse(self) -> Document | Fault:
        document = self.source.parse(self.format.syntax)
        if isinstance(document, Fault) or len(document.text) <= MAX_SETTING:
            return document
        return self.format.too_long_string_in(document) or document

    @property
    def why_unreadable(self) -> str:
        """Why the harness cannot read the file at all, or "" if it can."""
        if isinstance(document := self.parse(), Fault):
            return document.cause
        return (
            "it starts with a byte order mark"
            if self.format.quirks.rejects_bom and self.source.has_bom
            else ""
        )

    @cached_property
    def why_refused(self) -> str:
        """Why the harness takes nothing from the file, or "" if it does."""
        if cause := self.why_unreadable:
            return f"it cannot be read: {cause}"
        document = self.parse()
        assert isinstance(document, Document)
        if passed_over := self.format.quirks.passes_over(document, self.found):
            return passed_over.cause
        return why_refused(self.format, document) if self.harness.judges_values else ""

    @property
    def table(self) -> Table:
        """The keys that the harness gets from the config or the frontmatter. Empty if it gets none."""
        document = self.parse()
        return (
            document.value
            if isinstance(document, Document) and gets_frontmatter(self.format, document)
            else {}
        )

    @cached_property
    def contents(self) -> FileContents:
        document = self.parse()
        return FileContents() if isinstance(document, Fault) else self.format.locate(document, self.found)

    @cached_property
    def hooks(self) -> dict[KeyPath, Hook]:
        """The hooks that are well formed, under events that the harness fires, by their keys."""
        document = self.parse()
        assert isinstance(document, Document), "ask first whether the file parses"
        sections = (each for each in self.format.sections if isinstance(each, HookSection))
        return {hook.keys: hook for each in sections for hook in working_hooks(each, document.value)}

    @property
    def as_a_hook(self) -> Hook | None:
        """The hook that the file itself is, if it is a script that is named after an event."""
        if not (isinstance(self.format, HookScript) and (hook_entry := self.format.hook_in(self.found))):
            return None
        return Hook(self.format.hooks, hook_entry, Schema({}))

    def hook_at(self, keys: KeyPath) -> Hook | None:
        """Return the hook whose command, or one of whose `args`, is at these keys."""
        return self.hooks.get(keys[:-1]) or self.hooks.get(keys[:-2])

    def line_of(self, *keys: str | int) -> int:
        """Return the line of a key, or that of the nearest key above it which is there."""
        document = self.parse()
        return self.source.line_at(document.key_span(keys).start) if isinstance(document, Document) else 1
