"""Read the config of a root. Most roots have none, so nothing slow is imported until one is found."""

import re
from collections.abc import Collection, Iterable
from dataclasses import fields
from pathlib import Path

from harness_lint.engine.config import Config
from harness_lint.engine.errors import RunError
from harness_lint.engine.exclusion import Patterns
from harness_lint.engine.repository import read_source
from harness_lint.harnesses import HARNESSES
from harness_lint.secrets.masking import mask
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import Value, lookup

_OWN_FILE = ".harness-lint.toml"
_PYPROJECT = "pyproject.toml"
_PYPROJECT_KEYS = ("tool", "harness-lint")
_MENTIONS_OUR_TABLE = re.compile(r"""^[\s\[]*(?:tool\.)?["']?harness-lint["']?\s*[.=\]]""", re.MULTILINE)


def load_config(root: Path, codes: Collection[str]) -> Config:
    if own := _source(root, _OWN_FILE):
        return _validated(_OWN_FILE, _parsed(own), codes)
    pyproject = _source(root, _PYPROJECT)
    if pyproject and _MENTIONS_OUR_TABLE.search(pyproject.text):
        table = lookup(_parsed(pyproject), _PYPROJECT_KEYS)
        return Config() if table is None else _validated(_PYPROJECT, table, codes)
    return Config()


def require_known(names: Iterable[str], known: Collection[str], what: str, where: str) -> None:
    for name in names:
        if name not in known:
            from difflib import get_close_matches

            guesses = get_close_matches(name, known, n=1) or get_close_matches(name.upper(), known, n=1)
            advice = f'did you mean "{guesses[0]}"?' if guesses else f"choose from {', '.join(known)}"
            raise RunError(f'{where}: "{mask(name)}" is no {what}; {advice}')


def _source(root: Path, name: str) -> Source | None:
    path = root / name
    return read_source(root, name) if path.is_file() and path.resolve().is_relative_to(root) else None


def _parsed(source: Source) -> Value:
    document = source.parse(TOML)
    if isinstance(document, Fault):
        line = source.lines.position(document.span.start).line
        raise RunError(f"{source.path}:{line} does not parse: {document.cause}")
    return document.value


def _validated(name: str, table: Value, codes: Collection[str]) -> Config:
    from pydantic import TypeAdapter, ValidationError

    if not isinstance(table, dict):
        raise RunError(f"{name}: `{'.'.join(_PYPROJECT_KEYS)}` must be a table")
    field_names = {field.name.replace("_", "-"): field.name for field in fields(Config)}
    require_known(table, field_names, "config key", name)
    try:
        config = TypeAdapter(Config).validate_python({field_names[key]: table[key] for key in table})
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
