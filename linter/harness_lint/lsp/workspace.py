"""The files that are open in the editor, and the lint of each project that they are in."""

import codecs
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from harness_lint.engine.lint import FileResult, Job, Linter
from harness_lint.errors import RunError, describe_bug
from harness_lint.project.project import Project
from harness_lint.project.scope import Scope
from harness_lint.tree.tree import Tree

_CONFIGS = (".json", ".jsonc", ".toml", ".yaml", ".yml")


class RootAndPath(NamedTuple):
    root: Path
    path: str
    """The file's path in the root's tree."""


class Projects(NamedTuple):
    """How the command finds and opens a project."""

    place_of: Callable[[Path], RootAndPath | None]
    """Returns None for a file that no harness can load."""
    open_tree: Callable[[Scope], Tree]
    job_for: Callable[[Scope, Tree], Job]


class Checked(NamedTuple):
    linter: Linter
    result: FileResult


class OpenProject:
    """Reads the disk once, and lints an open file again when any of them has another text."""

    def __init__(self, projects: Projects, scope: Scope) -> None:
        self._projects, self._scope = projects, scope
        self._disk: Tree | None = None
        self._job: Job | None = None
        self._project: Project | None = None
        self._texts: dict[str, str] = {}
        self._checked: dict[str, Checked | None] = {}
        self._has_an_edited_config = False
        self.trouble = ""
        """Why the last lint, or one of its rules, did not finish."""

    def has_changed_on_disk(self) -> bool:
        try:
            return not self._disk or self._disk.has_changed()
        except RunError:
            return True

    def catch_up(self, texts: dict[str, str]) -> None:
        """Search again for the files that a config leads to. That is too slow to do after each keystroke."""
        self.lint((), texts)
        if self._has_an_edited_config:
            self._project, self._has_an_edited_config = None, False

    def lint(self, paths: Collection[str], texts: dict[str, str]) -> dict[str, Checked | None]:
        """Return the outcome for each of these paths. `texts` holds every open file."""
        try:
            if not self._project or texts != self._texts:
                self._project, self._texts, self._checked = self._project_with(texts), texts, {}
            if new := frozenset(paths).difference(self._checked):
                self._check(new, self._project)
        except Exception as error:
            self._project, self._checked = None, {}
            self.trouble = (
                str(error) if isinstance(error, RunError) else describe_bug("the lint crashed", error)
            )
        return {path: self._checked.get(path) for path in paths}

    def _project_with(self, texts: dict[str, str]) -> Project:
        self._disk = disk = self._disk or self._projects.open_tree(self._scope)
        self._job = self._job or self._projects.job_for(self._scope, disk)
        unsaved = (_unsaved(text, path, disk) for path, text in texts.items())
        edited = (path for path in texts if texts[path] != self._texts.get(path))
        self._has_an_edited_config |= bool(self._project) and any(path.endswith(_CONFIGS) for path in edited)
        return Project(disk.with_files(dict(filter(None, unsaved))), self._job.config, earlier=self._project)

    def _check(self, paths: frozenset[str], project: Project) -> None:
        assert self._job
        linter = Linter(
            self._job._replace(scope=Scope(self._scope.root, paths), tree=project.tree),
            project=project,
            only_named=True,
        )
        results = {each.file.path: each for each in linter.file_results}
        self.trouble = next((crash for each in results.values() for crash in each.crashes), "")
        for path in paths:
            result = results.get(project.tree.real_path(path) or path)
            self._checked[path] = result and Checked(linter, result)


class Workspace:
    def __init__(self, projects: Projects) -> None:
        self._projects = projects
        self._texts: dict[Path, str] = {}
        self._places: dict[Path, RootAndPath] = {}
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
        before = self._places
        self._places = {file: place for file in self._texts if (place := self._projects.place_of(file))}
        stale = {place.root for _, place in before.items() ^ self._places.items()}
        self._open = {
            root: self._open[root]
            if only_if_other_files and root not in stale
            else OpenProject(self._projects, Scope(root, frozenset(self._texts_in(root))))
            for root in {place.root for place in self._places.values()}
        }

    def has_changed_on_disk(self) -> bool:
        return any(project.has_changed_on_disk() for project in self._open.values())

    def catch_up(self) -> None:
        for root, project in self._open.items():
            project.catch_up(self._texts_in(root))

    def checked(self, files: Collection[Path]) -> dict[Path, Checked]:
        """Return each file's lint as of now, unless it is not an agent's file or cannot be linted."""
        found: dict[Path, Checked] = {}
        for root, project in self._open.items():
            paths = {
                file: place.path for file in files if (place := self._places.get(file)) and place.root == root
            }
            outcomes = project.lint(paths.values(), self._texts_in(root)) if paths else {}
            found |= {file: outcome for file, path in paths.items() if (outcome := outcomes[path])}
        return found

    def troubles(self) -> Iterator[str]:
        return (project.trouble for project in self._open.values() if project.trouble)

    def _texts_in(self, root: Path) -> dict[str, str]:
        return {place.path: self._texts[file] for file, place in self._places.items() if place.root == root}


def _unsaved(text: str, path: str, disk: Tree) -> tuple[str, bytes] | None:
    """Return the path and the bytes that saving would write, or None if the disk has them, parsed already."""
    saved, content = disk.get(path), text.encode()
    if saved and saved.has_bom:  # an editor keeps it, and does not send it
        content = codecs.BOM_UTF8 + content.removeprefix(codecs.BOM_UTF8)
    is_saved = saved and saved.size == len(content) and saved.data == content
    return None if is_saved else (disk.real_path(path) or path, content)
