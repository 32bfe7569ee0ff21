"""One file of one side of a review, with the part that it plays."""

from dataclasses import dataclass, field
from enum import Enum, auto

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.scripts import Script
from harness_lint.syntax.source import Source


class Role(Enum):
    PARSED = auto()
    """A file in a format that we know."""
    CODE = auto()
    UNREAD = auto()
    """Settings in a format that we do not know, a submodule, or a link out of the repository."""
    TEXT = auto()
    """The model may read it."""


@dataclass(eq=False)
class ReviewedFile:
    role: Role
    source: Source
    subject: str = ""
    """What the file is, in words. A parsed file's format says that."""
    readers: list[HarnessFile] = field(default_factory=list)
    """For a parsed file, each harness's reading, that of its owner first."""
    is_a_guard: bool = False
    """Whether a hook that can stop the agent runs it."""
    scripts: list[Script] = field(default_factory=list)
    """The words of commands that run it."""
