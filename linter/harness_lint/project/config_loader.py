"""Read the config of a root. Most roots have none, so nothing slow is imported until one is found."""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from harness_lint.engine.rule import Rule
from harness_lint.errors import RunError, advice_for
from harness_lint.harnesses import HARNESSES
from harness_lint.project.config import FIELD_NAMES, Config
from harness_lint.project.exclusion import Patterns
from harness_lint.project.repository import parsed_or_refused, read_if_inside
from harness_lint.secrets.masking import mask
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import Value, lookup

OWN_FILE = ".harness-lint.toml"
_PYPROJECT = "pyproject.toml"
_PYPROJECT_KEYS = ("tool", "harness-lint")
_MENTIONS_OUR_TABLE = regex(r"""^[ \t\[]*(?:tool\.)?["']?harness-lint["']?\s*[.=\]]""", re.MULTILINE)


def load_config(root: Path, own_rules: Sequence[Rule]) -> tuple[Config, Sequence[Rule]]:
    """With every rule that it can name: ours, and those of its `plugins`."""
    if not (found := find_config(root)):
        return Config(), own_rules
    name = found.source.path
    config = _validated(name, found.table)
    rules = _with_plugins(own_rules, config, root, name) if config.plugins else own_rules
    per_file = [code for ignored in config.per_file_ignores.values() for code in ignored]
    named = [*(config.select or ()), *config.ignore, *config.severity, *per_file]
    require_known(named, [rule.code for rule in rules], "rule", name)
    return config, rules


class ConfigSource(NamedTuple):
    source: Source
    keys: tuple[str, ...]
    """Where in the file our table is."""

    @property
    def table(self) -> Value:
        return lookup(parsed_or_refused(self.source, TOML).value, self.keys)


def find_config(root: Path) -> ConfigSource | None:
    if own := read_if_inside(root, OWN_FILE):
        return ConfigSource(own, ())
    pyproject = read_if_inside(root, _PYPROJECT)
    if not pyproject or not _MENTIONS_OUR_TABLE.search(pyproject.text):
        return None
    found = ConfigSource(pyproject, _PYPROJECT_KEYS)
    return None if found.table is None else found


def require_known(names: Iterable[str], known: Collection[str], what: str, where: str) -> None:
    for name in names:
        if name not in known:
            raise RunError(f'{where}: "{mask(name)}" is no {what}; {advice_for(name, known)}')


def _with_plugins(own_rules: Sequence[Rule], config: Config, root: Path, name: str) -> list[Rule]:
    from harness_lint.engine.rule_packages import with_packages

    try:
        return with_packages(own_rules, config.plugins, root)
    except RunError as error:
        raise RunError(f"{name}: `plugins`: {error}") from None


def _validated(name: str, table: Value) -> Config:
    from pydantic import TypeAdapter, ValidationError

    if not isinstance(table, dict):
        raise RunError(f"{name}: `{'.'.join(_PYPROJECT_KEYS)}` must be a table")
    require_known(table, FIELD_NAMES, "config key", name)
    try:
        config = TypeAdapter(Config).validate_python({FIELD_NAMES[key]: table[key] for key in table})
    except ValidationError as error:
        first = error.errors()[0]
        key, *inner = map(str, first["loc"])
        place = mask(".".join([key.replace("_", "-"), *inner]))
        raise RunError(f"{name}: `{place}` {first['msg'].removeprefix('Input ')}") from None

    require_known(config.harnesses, HARNESSES, "harness", name)
    for pattern in (*config.exclude, *config.per_file_ignores):
        try:
            Patterns([pattern])
        except (ValueError, re.error):
            raise RunError(f'{name}: "{mask(pattern)}" is no gitignore-style pattern') from None
    return config
