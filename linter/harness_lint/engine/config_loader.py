"""Read the config of a root. Most roots have none, so nothing slow is imported until one is found."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from harness_lint.engine.config import FIELD_NAMES, Config
from harness_lint.engine.errors import RunError, advice_for
from harness_lint.engine.exclusion import Patterns
from harness_lint.engine.repository import parsed_or_refused, read_if_inside
from harness_lint.harnesses import HARNESSES
from harness_lint.secrets.masking import mask
from harness_lint.syntax.source import Source
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import Value, lookup

OWN_FILE = ".harness-lint.toml"
_PYPROJECT = "pyproject.toml"
_PYPROJECT_KEYS = ("tool", "harness-lint")
_MENTIONS_OUR_TABLE = re.compile(r"""^[\s\[]*(?:tool\.)?["']?harness-lint["']?\s*[.=\]]""", re.MULTILINE)


def load_config(root: Path, codes: Collection[str]) -> Config:
    found = find_config(root)
    return _validated(found.source.path, found.table, codes) if found else Config()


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


def _validated(name: str, table: Value, codes: Collection[str]) -> Config:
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

    per_file = [code for ignored in config.per_file_ignores.values() for code in ignored]
    require_known([*(config.select or ()), *config.ignore, *config.severity, *per_file], codes, "rule", name)
    require_known(config.harnesses, HARNESSES, "harness", name)
    for pattern in (*config.exclude, *config.per_file_ignores):
        try:
            Patterns([pattern])
        except (ValueError, re.error):
            raise RunError(f'{name}: "{mask(pattern)}" is no gitignore-style pattern') from None
    return config
