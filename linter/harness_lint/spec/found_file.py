"""A file at the path where one harness finds it."""

from typing import NamedTuple, TypedDict

from harness_lint.manifests.types import FileRef
from harness_lint.spec.path_pattern import PathMatch
from harness_lint.syntax.source import Source
from harness_lint.syntax.values import Table
from harness_lint.tree.tree import Tree


class Provenance(TypedDict):
    source_harness: str
    known_compatible: list[str]
    files: list[FileRef]
    harness_specific: Table


class FoundFile(NamedTuple):
    """A file, with the path and the tree in which one harness finds it."""

    harness: str
    path: str
    path_match: PathMatch
    source: Source
    tree: Tree
    compatible: tuple[str, ...] = ()

    def provenance(self, specific: Table) -> Provenance:
        """The fields that every manifest has."""
        return Provenance(
            source_harness=self.harness,
            known_compatible=list(self.compatible),
            files=[FileRef(path=self.path, sha256=self.source.sha256)],
            harness_specific={"path": self.path} | {k: v for k, v in specific.items() if v is not None},
        )
