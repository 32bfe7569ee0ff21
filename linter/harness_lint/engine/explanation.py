"""What a rule says of itself, read from its docstring."""

from inspect import cleandoc
from typing import NamedTuple

_OUTCOME = "Afterwards: "


class Explanation(NamedTuple):
    """The first paragraph sums up the fault and the second gives the reason. One starts `Afterwards: `."""

    paragraphs: tuple[str, ...]

    @classmethod
    def of(cls, docstring: str | None) -> "Explanation":
        return cls(tuple(" ".join(block.split()) for block in cleandoc(docstring or "").split("\n\n")))

    @property
    def summary(self) -> str:
        return self.paragraphs[0]

    @property
    def reason(self) -> str:
        return "".join(self.paragraphs[1:2])

    @property
    def outcome(self) -> str:
        """What to expect once the fault is mended."""
        return next(
            (each.removeprefix(_OUTCOME) for each in self.paragraphs if each.startswith(_OUTCOME)), ""
        )
