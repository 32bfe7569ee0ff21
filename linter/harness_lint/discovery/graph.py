"""The load graph: the one answer to "what does this harness load?" for the lint, `context` and the pins."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

from harness_lint.discovery.catalog import Admits, admit_all, catalog, hook_code_of
from harness_lint.discovery.definitions import Definition, definition_of, resolve_names
from harness_lint.discovery.elsewhere import Elsewhere, find_elsewhere
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.items import items_of
from harness_lint.discovery.links import with_linked_folders
from harness_lint.discovery.misplaced import MisplacedFile, misplaced_among, misplaced_in_plugins
from harness_lint.discovery.references import Reference, imports_from, references_from
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.file_format import FileFormat
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.agent_skills import ANY_HARNESS
from harness_lint.harnesses.harness import Harness
from harness_lint.harnesses.shared import SKILL_FILE
from harness_lint.tree.tree import Tree

if TYPE_CHECKING:
    from harness_lint.discovery.instructions import Instruction
    from harness_lint.discovery.start import Start


class LoadGraph:
    """Files enter by their location, and lead to others by references. Each answer is worked out once.

    `harness_files` and `references_from` say what can be loaded from any folder. `start` says what becomes
    of each file when a harness is started in one folder.
    """

    def __init__(self, tree: Tree, admits: Admits = admit_all) -> None:
        self.tree, self.candidates, self.links = with_linked_folders(tree)
        self.admits = admits
        self._files_in: dict[object, list[HarnessFile]] = {}
        self._imports: dict[object, list[Reference]] = {}
        self._starts: dict[tuple[Harness, str], Start] = {}
        self._resolved: dict[object, dict[str, Definition]] = {}

    @cached_property
    def harness_files(self) -> list[HarnessFile]:
        """The files in each harness's locations and plugins, in the order of their paths."""
        return catalog(self.tree, self.admits, self.candidates)

    @cached_property
    def elsewhere(self) -> Elsewhere:
        """The published skills and other tools' files. They are linted, but no harness starts with them."""
        return find_elsewhere(self.harness_files, self.candidates, self.tree, self.admits)

    @property
    def hook_code(self) -> Iterator[tuple[Harness, str]]:
        """The path of each file that a harness runs as code, only because of where it is."""
        for harness in HARNESSES.values():
            yield from (
                (harness, path) for path, _ in hook_code_of(harness, self.candidates, self.tree, self.admits)
            )

    @property
    def skill_configs(self) -> Iterator[HarnessFile]:
        """The files in skills' folders that a harness itself reads."""
        located = (*self.harness_files, *self.elsewhere.skills)
        skills = [each for each in located if each.path.endswith(SKILL_FILE)]
        for harness in HARNESSES.values():
            paths = {each.path for each in skills if each.harness in (harness, ANY_HARNESS)}
            for search_path, skill in product(harness.skill_configs, sorted(paths)):
                folder = skill.removesuffix(SKILL_FILE)
                if self.tree.lists(path := folder + search_path.location.pattern):
                    yield from filter(
                        None, [HarnessFile.elsewhere(harness, search_path, path, folder, self.tree)]
                    )

    @cached_property
    def misplaced(self) -> list[MisplacedFile]:
        """The files that are nearly in a location, and so are not loaded."""
        in_plugins = misplaced_in_plugins(self.harness_files, self.tree, self.admits)
        return [*misplaced_among(self.candidates, self.tree, self.admits), *in_plugins]

    def take_files_of(self, earlier: "LoadGraph") -> None:
        """Spare the search for files, which depends only on the paths and on what the configs list."""
        self.harness_files = [each.in_tree(self.tree) for each in earlier.harness_files]
        self.elsewhere = earlier.elsewhere._replace(
            skills=[each.in_tree(self.tree) for each in earlier.elsewhere.skills]
        )
        self.misplaced = earlier.misplaced

    def references_from(self, files: Iterable[HarnessFile]) -> Iterator[Reference]:
        """Yield the references from these files, and from each file that those lead to, the nearest first."""
        return references_from(files, self.imports_from)

    def imports_from(self, file: HarnessFile) -> list[Reference]:
        if not (file.harness.imports and file.format.holds_instructions):
            return []
        key = (file.harness, file.path, file.source, file.format, file.project)
        if key not in self._imports:
            self._imports[key] = list(imports_from(file))
        return self._imports[key]

    def start(self, harness: Harness, folder: str) -> "Start":
        """For a file in the home folder, the harness is taken to start in the project's root."""
        folder = "" if self.tree.is_in_home(folder) else folder
        if (harness, folder) not in self._starts:
            self._starts[harness, folder] = self._new_start(harness, folder)
        return self._starts[harness, folder]

    def instruction_for(self, file: HarnessFile) -> "Instruction | None":
        """Return what becomes of an instruction file when the harness starts in the file's own project."""
        if self.tree.get(file.path) is file.source:
            return self.start(file.harness, file.project).instructions_by_path.get(file.path)
        unsaved = file if file.search_path in file.harness.search_paths else None
        start = self._new_start(file.harness, file.project, unsaved)
        return start.instructions_by_path.get(file.path) if unsaved else None

    def files_in(
        self, harness: Harness, folder: str, is_wanted: Callable[[FileFormat], bool]
    ) -> list[HarnessFile]:
        """Return some of the files of the project in this folder, including any that the lint excludes."""
        if (key := (harness, folder, is_wanted)) not in self._files_in:
            at_home = () if self.tree.home is None else harness.home.search_paths
            wanted = [
                each
                for each in (*harness.search_paths, *at_home)
                if is_wanted(each.format) and not each.published
            ]
            paths = {
                path for each in wanted for path in self.tree.under(folder + each.location.literal_start)
            }
            files = filter(None, (HarnessFile.at(harness, path, self.tree) for path in sorted(paths)))
            self._files_in[key] = [
                file
                for file in files
                if file.project == folder and file.search_path in wanted and not file.why_skipped
            ]
        return self._files_in[key]

    def among_namesakes(self, file: HarnessFile) -> Definition | None:
        """Return what becomes of a skill or an agent beside those of its own project with the same name."""
        if not (namespace := _namespace_of(file)):
            return None
        if namespace not in self._resolved:
            rivals = (item for each in self._namespaces.get(namespace, ()) for item in items_of(each))
            self._resolved[namespace] = {
                each.item.path: each for each in resolve_names(map(definition_of, rivals))
            }
        return self._resolved[namespace].get(file.path)

    def across_scopes(self, file: HarnessFile) -> Definition | None:
        """Return a skill, an agent or a command of the user's that a project's hides, or the reverse."""
        if not (self.tree.home and isinstance(file.format, EntryFile)):
            return None
        return self.start(file.harness, file.project).hidden_across_scopes.get(file.path)

    def _new_start(self, harness: Harness, folder: str, unsaved: HarnessFile | None = None) -> "Start":
        from harness_lint.discovery.start import Start  # many lints never need one

        return Start(self, harness, folder, unsaved=unsaved)

    @cached_property
    def _namespaces(self) -> dict[object, list[HarnessFile]]:
        grouped: dict[object, list[HarnessFile]] = {}
        for file in self.harness_files:
            if namespace := _namespace_of(file):
                grouped.setdefault(namespace, []).append(file)
        return grouped


def _namespace_of(file: HarnessFile) -> object:
    """Return a key that is the same for files whose names must differ, or None if names may repeat."""
    if not (isinstance(file.format, EntryFile) and file.format.entry.kind in file.harness.one_per_name):
        return None
    # In a plugin, the names of the plugin and of its folders are a part of the name.
    folder = file.path.rpartition("/")[0] if file.search_path.published else None
    return file.harness, file.format.entry.kind, file.project, folder
