"""Read the config of a root."""

import re
import shlex
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from harness_lint.errors import RunError, advice_for
from harness_lint.harnesses import HARNESSES
from harness_lint.project.company import CompanyRules
from harness_lint.project.config import Config, SyncConfig, field_names
from harness_lint.project.config_values import COMPANY_KEYS, CONFIG_KEYS, SYNC_KEYS, require_right_values
from harness_lint.project.own_files import CONFIG_FILE
from harness_lint.project.required_files import parse_or_stop
from harness_lint.project.severity import Severity
from harness_lint.secrets.masking import mask
from harness_lint.spec.schema import ValueType
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import Table, Value, lookup
from harness_lint.tree.patterns import Patterns
from harness_lint.tree.tree import Tree

_PYPROJECT = "pyproject.toml"
_PYPROJECT_KEYS = ("tool", "harness-lint")
_MENTIONS_OUR_TABLE = regex(r"""^[ \t\[]*(?:tool\.)?["']?harness-lint["']?\s*[.=\]]""", re.MULTILINE)


class ConfigSource(NamedTuple):
    source: Source
    keys: tuple[str, ...]
    """The keys of our table in the file, such as ("tool", "harness-lint")."""

    @property
    def table(self) -> Value:
        return lookup(parse_or_stop(self.source, TOML).value, self.keys)


FindConfig = Callable[[Tree], ConfigSource | None]


def load_config(found: ConfigSource | None) -> tuple[Config, str]:
    """Return the config, and the path of its file. Without a file, these are the defaults and ""."""
    if not found:
        return Config(), ""
    name = found.source.path
    if isinstance(sync := lookup(found.table, ["sync"]), dict):
        require_known(sync, SYNC_KEYS, "key of `sync`", name)
    config = _config_of(_checked(found.table, CONFIG_KEYS, name))
    require_known(config.named_harnesses, HARNESSES, "harness", name)
    if config.sync and config.sync.from_ in config.sync.to:
        raise RunError(f'{name}: `sync.to` lists "{config.sync.from_}", which is the source')
    for pattern in (*config.exclude, *config.per_file_ignores, *(config.sync.exclude if config.sync else ())):
        try:
            Patterns([pattern])
        except (ValueError, re.error):
            raise RunError(f'{name}: "{mask(pattern)}" is not a gitignore-style pattern') from None
    return config, name


def load_company_rules(source: Source) -> CompanyRules:
    company = CompanyRules(**_checked(parse_or_stop(source, TOML).value, COMPANY_KEYS, source.path))
    require_known(
        company.deny, [name for name in HARNESSES if HARNESSES[name].deny_list], "harness", source.path
    )
    for pattern in company.servers or ():
        try:
            shlex.split(pattern)
        except ValueError:
            raise RunError(f'{source.path}: "{mask(pattern)}" has a quote that never closes') from None
    return company


def config_in(source: Source) -> ConfigSource:
    """Return the config in a file that the user names."""
    return ConfigSource(source, _PYPROJECT_KEYS if source.path.endswith(_PYPROJECT) else ())


def find_config(tree: Tree) -> ConfigSource | None:
    if not (source := possible_config(tree)):
        return None
    found = ConfigSource(source, () if source is tree.get_even_if_ignored(CONFIG_FILE) else _PYPROJECT_KEYS)
    return None if found.table is None else found


def possible_config(tree: Tree) -> Source | None:
    """Return the file that may hold the config, without parsing it."""
    if own := tree.get_even_if_ignored(CONFIG_FILE):
        return own
    pyproject = tree.get_even_if_ignored(_PYPROJECT)
    return pyproject if pyproject and _MENTIONS_OUR_TABLE.search(pyproject.text) else None


def require_known(names: Iterable[str], known: Collection[str], what: str, where: str) -> None:
    for name in names:
        if name not in known:
            raise RunError(f'{where}: "{mask(name)}" is not a known {what}; {advice_for(name, known)}')


def _checked(table: Value, types: Mapping[str, ValueType], name: str) -> Table:
    if not isinstance(table, dict):
        raise RunError(f"{name}: `{'.'.join(_PYPROJECT_KEYS)}` must be a table")
    require_known(table, types, "config key", name)
    require_right_values(table, types, name)
    return table


def _config_of(table: Table) -> Config:
    values = _by_field(Config, table)
    values["severity"] = {code: Severity(word) for code, word in table.get("severity", {}).items()}
    values["fail_on"] = Severity(table.get("fail-on", Config.fail_on))
    values["sync"] = SyncConfig(**_by_field(SyncConfig, table["sync"])) if "sync" in table else None
    return Config(**values)


def _by_field(settings: type, table: Table) -> Table:
    return {name: table[key] for key, name in field_names(settings).items() if key in table}
