"""The files that are open in the editor, and the lint of each project that they are in."""

import codecs
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from harness_lint.engine.lint import FileResult, Job, Linter
from harness_lint.errors import RunError, describe_bug
from harness_lint.project.project import Project
from harness_lint.project.scope import Scope
from harness_lint.tree.tree import Tree

_CONFIGS = (".json", ".jsonc", ".toml", ".yaml", ".yml")


class Place(NamedTuple):
    root: Path
    path: str
    """The file's path in the root's tree."""


class Projects(NamedTuple):
    """How the command finds and opens a project."""

    place_of: Callable[[Path], Place | None]
    """Returns None for a file that no harness can load."""
    open_tree: Callable[[Scope], Tree]
    job_for: Callable[[Scope, Tree], Job]


class Checked(NamedTuple):
    linter: Linter
    result: FileResult


class OpenProject:
    """Reads the disk once, and lints again for each change of an open file's text."""

    def __init__(self, projects: Projects, scope: Scope) -> None:
        self._projects, self._scope = projects, scope
        self._disk: Tree | None = None
        self._job: Job | None = None
        self._linter: Linter | None = None
        self._texts: dict[str, str] = {}
        self.trouble = ""
        """Why the last lint, or one of its rules, did not finish."""

    def has_changed_on_disk(self) -> bool:
        try:
            return not self._disk or self._disk.has_changed()
        except RunError:
            return True

    def lint(self, texts: dict[str, str]) -> dict[str, Checked]:
        """Return the outcome for each of the open files that a harness loads, by its path."""
        try:
            if not self._linter or texts != self._texts:
                self._linter, self._texts = self._linter_of(texts), texts
            linter, results = self._linter, {each.file.path: each for each in self._linter.file_results}
        except Exception as error:
            self._linter = None
            self.trouble = (
                str(error) if isinstance(error, RunError) else describe_bug("the lint crashed", error)
            )
            return {}
        self.trouble = next((crash for each in results.values() for crash in each.crashes), "")
        found = ((path, results.get(linter.job.tree.real_path(path) or path)) for path in texts)
        return {path: Checked(linter, result) for path, result in found if result}

    def _linter_of(self, texts: dict[str, str]) -> Linter:
        self._disk = disk = self._disk or self._projects.open_tree(self._scope)
        self._job = job = self._job or self._projects.job_for(self._scope, disk)
        files = {
            disk.real_path(path) or path: _as_it_would_be_saved(text, path, disk)
            for path, text in texts.items()
        }
        return Linter(job._replace(tree=disk.with_files(files)), earlier=self._if_no_config_differs(texts))

    def _if_no_config_differs(self, texts: dict[str, str]) -> Project | None:
        changed = (path for path in texts if texts[path] != self._texts.get(path))
        return (
            self._linter.project
            if self._linter and not any(path.endswith(_CONFIGS) for path in changed)
            else None
        )


class Workspace:
    def __init__(self, projects: Projects) -> None:
        self._projects = projects
        self._texts: dict[Path, str] = {}
        self._places: dict[Path, Place] = {}
        self._open: dict[Path, OpenProject] = {}

    def put(self, file: Path, text: str) -> None:
        is_new = file not in self._texts
        self._texts[file] = text
        if is_new:
            self.read_again(only_if_other_files=True)

    def close(self, file: Path) -> None:
        self._texts.pop(file, None)
        self.read_again(only_if_other_files=True)

    def read_again(self, *, only_if_other_files: bool = False) -> None:
        """Forget what was read from the disk: in every project, or only where other files are open now."""
        before, self._places = (
            self._places,
            {file: place for file in self._texts if (place := self._projects.place_of(file))},
        )
        stale = {place.root for _, place in before.items() ^ self._places.items()}
        self._open = {
            root: self._open[root]
            if only_if_other_files and root not in stale
            else OpenProject(self._projects, Scope(root, frozenset(self._texts_in(root))))
            for root in {place.root for place in self._places.values()}
        }

    def has_changed_on_disk(self) -> bool:
        return any(project.has_changed_on_disk() for project in self._open.values())

    def checked(self, file: Path) -> Checked | None:
        """Return the file's lint as of now, or None if it is not an agent's file, or cannot be linted."""
        place = self._places.get(file)
        return place and self._open[place.root].lint(self._texts_in(place.root)).get(place.path)

    def troubles(self) -> Iterator[str]:
        return (project.trouble for project in self._open.values() if project.trouble)

    def _texts_in(self, root: Path) -> dict[str, str]:
        return {place.path: self._texts[file] for file, place in self._places.items() if place.root == root}


def _as_it_would_be_saved(text: str, path: str, disk: Tree) -> bytes:
    """An editor keeps a file's BOM, and does not send it."""
    saved, content = disk.get_even_if_ignored(path), text.encode()
    return codecs.BOM_UTF8 + content.removeprefix(codecs.BOM_UTF8) if saved and saved.has_bom else content
