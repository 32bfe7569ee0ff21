"""The config's JSON Schema, and the page that is made from it."""

import ast
import inspect
from collections.abc import Iterator
from itertools import pairwise

from pydantic import TypeAdapter

from generated.markdown import codes, page, table
from generated.schemas import HEAD
from harness_lint.harnesses import HARNESSES
from harness_lint.project.config import Config, SyncConfig, field_names
from harness_lint.project.own_files import CONFIG_FILE
from harness_lint.project.severity import Severity
from harness_lint.project.suppression import CODE
from harness_lint.syntax.values import Table
from harness_lint_rules import CODES

_DEFINITIONS: dict[str, Table] = {
    "rule": {"anyOf": [{"$ref": "#/$defs/own"}, {"type": "string", "pattern": f"^{CODE}$"}]},
    "own": {"enum": list(CODES)},
    "harness": {"enum": list(HARNESSES)},
    "Severity": {"enum": [each.value for each in Severity]},
}
_RULE = {"$ref": "#/$defs/rule"}


def _naming(rule: Table) -> dict[str, Table]:
    """The keys that name rules."""
    rules = {"type": "array", "items": rule}
    return {
        "select": rules,
        "ignore": rules,
        "per-file-ignores": {"additionalProperties": rules},
        "severity": {"propertyNames": rule},
    }


# What the loader checks after the types.
_HARNESS: Table = {"$ref": "#/$defs/harness"}
_NARROWED = _naming(_RULE) | {"harnesses": {"items": _HARNESS}, "from": _HARNESS, "to": {"items": _HARNESS}}
_ONLY_PLUGINS_ADD_RULES = {
    "if": {"required": ["plugins"]},
    "else": {"properties": _naming({"$ref": "#/$defs/own"})},
}
_HEAD = f"""\
# Config

A config is optional. Put its keys at the top of `{CONFIG_FILE}`, or under `[tool.harness-lint]` in
`pyproject.toml`, in the root. If there are both, only the first is read. Path patterns are gitignore-style.
`--config FILE` reads another file in their place, and `--isolated` none.
For an editor there is a [JSON Schema](../linter/harness_lint/schemas/config.schema.json).

```toml
ignore = ["CANONICAL_NORMALIZATION"]
exclude = ["docs/examples/", "!vendor/"]

[per-file-ignores]
"/ops/AGENTS.md" = ["ABSOLUTE_PATH"]

[severity]
ABSOLUTE_PATH = "error"
```
"""


def config_schema() -> Table:
    return HEAD | {
        "title": "harness-lint config",
        **_table(Config),
        **_ONLY_PLUGINS_ADD_RULES,
        "$defs": _DEFINITIONS,
    }


def _table(settings: type) -> Table:
    schema, descriptions = TypeAdapter(settings).json_schema(by_alias=False), dict(_docstrings(settings))
    typed = schema["properties"]
    narrowed = _NARROWED | ({"sync": _table(SyncConfig)} if settings is Config else {})
    properties = {
        # TOML has no null, which is all that `anyOf` adds.
        key: {"description": descriptions[name]}
        | {word: each for word, each in typed[name].items() if word not in ("title", "anyOf") and each}
        | narrowed.get(key, {})
        for key, name in field_names(settings).items()
    }
    required = [key for key, name in field_names(settings).items() if name in schema.get("required", ())]
    closed: Table = {"type": "object", "properties": properties, "additionalProperties": False}
    return closed | ({"required": required} if required else {})


def config_page() -> str:
    rows = (
        [f"`{key}`", _value(each), codes([each["default"]] if "default" in each else []), each["description"]]
        for key, each in _keys_in(config_schema())
    )
    return page(_HEAD, table(["key", "value", "default", "meaning"], rows))


def _keys_in(schema: Table, prefix: str = "") -> Iterator[tuple[str, Table]]:
    for key, each in schema.get("properties", {}).items():
        yield prefix + key, each
        yield from _keys_in(each, f"{key}.")


def _docstrings(settings: type) -> Iterator[tuple[str, str]]:
    [definition] = ast.parse(inspect.getsource(settings)).body
    assert isinstance(definition, ast.ClassDef)
    for field, below in pairwise(definition.body):
        if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr):
            yield ast.unparse(field.target), ast.literal_eval(below.value)


def _value(schema: Table) -> str:
    if schema == _RULE:
        return "[rule codes](rules.md)"
    if "$ref" in schema:
        return _value(_DEFINITIONS[schema["$ref"].rpartition("/")[2]])
    if "properties" in schema:
        return "a table"
    if "items" in schema:
        return f"a list of {_value(schema['items'])}"
    if "additionalProperties" in schema:
        keys = "rule code" if "propertyNames" in schema else "path"
        return f"by {keys}: {_value(schema['additionalProperties'])}"
    return codes(schema.get("enum", [])) or "strings"
