"""A kind of file that a harness loads."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from harness_lint.manifests.types import Manifest
from harness_lint.primitives.exchange import Exported, Imported, Site
from harness_lint.primitives.located import Reading
from harness_lint.syntax.document import Document, Syntax
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source


@dataclass(kw_only=True, eq=False)
class Place(ABC):
    syntax: Syntax
    readings: Mapping[str, Reading] = field(default_factory=dict)
    """What the harness does with the values at each pattern of keys. Any other value is text."""
    reference: str | None = None
    """How a value here refers to the environment variable NAME, if it can."""
    secret_advice: str = "name an environment variable, such as NAME, in its place"
    """What to do with a secret, where no reference can take its place."""

    @abstractmethod
    def read(self, document: Document, into: Imported) -> None:
        """Import the file."""

    @abstractmethod
    def write(self, document: Document, manifests: Sequence[Manifest], into: Exported) -> None:
        """Build the file from these manifests, with the values that they do not hold from the document."""

    def supporting_files(self, site: Site) -> dict[str, Source]:
        return {}

    def trips_on(self, document: Document) -> Sequence[Fault]:
        """Of the parts that we skipped, those that this harness cannot read either."""
        return document.skipped
