"""The settings of a run."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Literal, TypeAlias

from harness_lint.project.severity import Severity

ScopeName: TypeAlias = Literal["project", "user"]
JsonStyle: TypeAlias = Literal["canonical", "prettier"]


def _key_of(field_name: str) -> str:
    return field_name.rstrip("_").replace("_", "-")


@dataclass(frozen=True, eq=False, repr=False)
class SyncConfig:
    from_: str
    """The harness whose files you edit."""
    to: list[str]
    """The harnesses that get copies."""
    exclude: list[str] = field(default_factory=list)
    """Files of the source that get no copy."""


@dataclass(frozen=True, eq=False, repr=False)
class Config:
    """The reference in the docs and the JSON Schema are generated from these fields and their docstrings."""

    select: list[str] | None = None
    """The rules to run. By default, all of them."""
    ignore: list[str] = field(default_factory=list)
    """Rules not to run."""
    exclude: list[str] = field(default_factory=list)
    """Paths not to lint. A pattern that starts with `!` includes a path that is excluded by default."""
    per_file_ignores: dict[str, list[str]] = field(default_factory=dict)
    """Rules not to run, by path."""
    severity: dict[str, Severity] = field(default_factory=dict)
    """The severity to use for a rule in place of its default."""
    harnesses: list[str] = field(default_factory=list)
    """Harnesses that you use although no file in the repository shows it."""
    extra_events: list[str] = field(default_factory=list)
    """Hook events to accept although this release does not know them."""
    plugins: list[str] = field(default_factory=list)
    """Installed packages whose rules run too."""
    scope: ScopeName = "project"
    """`user` says that the repository holds somebody's dotfiles, and stands for their home folder."""
    json_style: JsonStyle = "canonical"
    """The layout of the JSON files that no formatter of yours takes."""
    fail_on: Severity = Severity.WARNING
    """The lowest severity that fails a run."""
    sync: SyncConfig | None = None
    """The harnesses that `harness-lint sync` [keeps in step](sync.md)."""

    def overridden(self, select: Sequence[str], ignore: Sequence[str], fail_on: Severity | None) -> "Config":
        """Return the config with the command line's options applied.

        A rule that `--select` names runs even if the config ignores it.
        """
        config = _WithOptions(**vars(self), written=self)
        return replace(
            config,
            select=list(select) or self.select,
            ignore=[*(code for code in self.ignore if code not in select), *ignore],
            fail_on=fail_on or self.fail_on,
        )

    @property
    def without_options(self) -> "Config":
        """The config as its file has it, which is the same in every run."""
        return self

    @property
    def named_harnesses(self) -> list[str]:
        return [*self.harnesses, *([self.sync.from_, *self.sync.to] if self.sync else ())]

    @property
    def named_codes(self) -> list[str]:
        per_file = [code for ignored in self.per_file_ignores.values() for code in ignored]
        return [*(self.select or ()), *self.ignore, *self.severity, *per_file]

    def runs(self, code: str) -> bool:
        return (self.select is None or code in self.select) and code not in self.ignore


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class _WithOptions(Config):
    written: Config

    @property
    def without_options(self) -> Config:
        return self.written


def field_names(settings: type) -> dict[str, str]:
    """Return the name of each field of a dataclass, by its key in a TOML file."""
    return {_key_of(each.name): each.name for each in fields(settings)}
