"""A repository as rules and commands see it: its files, its load graph, and the harnesses that it uses."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, cast

from harness_lint.discovery.graph import LoadGraph
from harness_lint.discovery.home import as_dotfiles
from harness_lint.discovery.in_use import signs_of_use
from harness_lint.project.company import CompanyRules
from harness_lint.project.config import Config
from harness_lint.project.copies import Difference, differences_among
from harness_lint.project.exclusion import Exclusions
from harness_lint.tree.tree import Tree

T = TypeVar("T")


def as_configured(tree: Tree, config: Config) -> Tree:
    return as_dotfiles(tree) if config.scope == "user" else tree


class Project:
    def __init__(
        self,
        tree: Tree,
        config: Config,
        company: CompanyRules | None = None,
        earlier: "Project | None" = None,
    ) -> None:
        """`earlier` had the same paths. Its files are taken over, and only their text is read again."""
        self.config, self.company = config, company or CompanyRules()
        self._exclusions = Exclusions(config.exclude)
        self._answers: dict[Callable[[Project], Any], Any] = {}
        self._given = tree
        self.graph = LoadGraph(as_configured(tree, config), self._exclusions.admits)
        self.tree = self.graph.tree
        if earlier:
            self.graph.take_files_of(earlier.graph)
        # A harness that only this person uses must not make the project's own files count as that one's.
        files = self.graph.harness_files
        scopes = (
            [files, [each for each in files if not tree.is_personal(each.path)]] if tree.home else [files]
        )
        signs = (file for each in scopes for file in signs_of_use(each, config.named_harnesses))
        self.in_use = {*config.named_harnesses, *(file.harness.id for file in signs)}
        """The ids of the harnesses that the repository uses."""

    @cached_property
    def shared(self) -> "Project":
        """The project as a colleague has it: without personal files, and with no folder taken for a home."""
        if self._given.shared is self._given and self.config.scope == "project":
            return self
        return Project(self._given.shared, replace(self.config, scope="project"), self.company)

    def is_for_one_person(self, path: str) -> bool:
        return self.config.scope == "user" or self.tree.is_personal(path)

    def is_linted(self, path: str) -> bool:
        """Whether the config's `exclude` leaves the path in."""
        return not self._exclusions.match(path)

    @cached_property
    def excluded_paths(self) -> set[str]:
        """The real paths of the files that would be linted, were it not for the config's `exclude`."""
        graph = LoadGraph(
            self.tree, Exclusions([each for each in self.config.exclude if each[:1] == "!"]).admits
        )
        files = [*graph.harness_files, *graph.elsewhere.skills]
        paths = {
            *(file.path for file in files),
            *(reference.path for reference in graph.references_from(files)),
            *graph.elsewhere.supporting,
            *graph.elsewhere.other_paths,
        }
        return {source.path for path in paths if not self.is_linted(path) and (source := self.tree.get(path))}

    def once(self, question: Callable[["Project"], T]) -> T:
        """Return `question(self)`, which is worked out only the first time."""
        if question not in self._answers:
            self._answers[question] = question(self)
        return cast(T, self._answers[question])

    @cached_property
    def differences(self) -> dict[str, list[Difference]]:
        """For each file, its skill or MCP servers that differ from another harness's copy."""
        used = (file for file in self.graph.harness_files if file.harness.id in self.in_use)
        return differences_among(file for file in used if not file.search_path.published)
