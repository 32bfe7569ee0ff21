"""A rule's explanation, parsed from its docstring."""

from inspect import cleandoc
from typing import NamedTuple

_OUTCOME = "Afterwards: "


class Explanation(NamedTuple):
    """The first paragraph sums up the fault and the second gives the reason. One starts `Afterwards: `.

    Two indented examples end the docstring, under `Bad:` and `Good:`. In them `# PATH` starts a file, and
    `$ COMMAND` is run. The good one goes on from where the bad one ends.
    """

    paragraphs: tuple[str, ...]
    bad: str
    good: str

    @classmethod
    def of(cls, docstring: str) -> "Explanation":
        prose, _, examples = cleandoc(docstring).partition("\n\nBad:\n")
        bad, _, good = (cleandoc("\n" + part) for part in examples.partition("\n\nGood:\n"))
        return cls(tuple(" ".join(block.split()) for block in prose.split("\n\n")), bad, good)

    @property
    def summary(self) -> str:
        return self.paragraphs[0]

    @property
    def reason(self) -> str:
        return "".join(self.paragraphs[1:2])

    @property
    def outcome(self) -> str:
        """What to expect once the problem is fixed."""
        return next(
            (each.removeprefix(_OUTCOME) for each in self.paragraphs if each.startswith(_OUTCOME)), ""
        )
