"""The settings of a run."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from harness_lint.engine.severity import Severity


@dataclass(frozen=True)
class Config:
    select: list[str] | None = None
    ignore: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    per_file_ignores: dict[str, list[str]] = field(default_factory=dict)
    severity: dict[str, Severity] = field(default_factory=dict)
    harnesses: list[str] = field(default_factory=list)
    extra_events: list[str] = field(default_factory=list)
    json_style: Literal["canonical", "prettier"] = "canonical"
    fail_on: Severity = Severity.WARNING

    def overridden(self, select: Sequence[str], ignore: Sequence[str], fail_on: Severity | None) -> "Config":
        """With the command line's say. A code that it selects runs even if the config ignores it."""
        return replace(
            self,
            select=list(select) or self.select,
            ignore=[*(code for code in self.ignore if code not in select), *ignore],
            fail_on=fail_on or self.fail_on,
        )

    def runs(self, code: str) -> bool:
        return (self.select is None or code in self.select) and code not in self.ignore
