"""The path of each pin."""

import re
from typing import NamedTuple

from harness_lint.project.own_files import PINS_FOLDER
from harness_lint.syntax.regex import regex

CONTEXT, TOOLS = "context.md", "tools.json"
_PATH = regex(rf"{re.escape(PINS_FOLDER)}(.*/|)([^/]+)\.({re.escape(CONTEXT)}|{re.escape(TOOLS)})", re.DOTALL)


class PinName(NamedTuple):
    folder: str
    """The folder in which the harness starts: "" for the root, otherwise such as "api/"."""
    harness: str
    suffix: str

    @property
    def path(self) -> str:
        return f"{PINS_FOLDER}{self.folder}{self.harness}.{self.suffix}"

    @classmethod
    def of(cls, path: str) -> "PinName | None":
        match = _PATH.fullmatch(path)
        return cls(*match.groups()) if match else None
