"""The config takes what its JSON Schema takes, and a wrong value is named."""

import json

import jsonschema
import pytest
import tomlkit

from harness_lint.errors import RunError
from harness_lint.project.company import CompanyRules
from harness_lint.project.config import Config, SyncConfig, field_names
from harness_lint.project.config_loader import config_in, load_config
from harness_lint.project.config_values import COMPANY_KEYS, CONFIG_KEYS, SYNC_KEYS
from harness_lint.syntax.source import Source
from tests.support.projects import CHECKOUT

SCHEMA = json.loads((CHECKOUT / "linter/harness_lint/schemas/config.schema.json").read_bytes())
PLAIN = [1, True, "", "user", "prettier", "info", [], [1], [[]], {}, {"to": []}, {"from": "codex", "to": []}]
VALUES = [*PLAIN, *({"ABSOLUTE_PATH": each} for each in PLAIN)]


def load(text):
    return load_config(config_in(Source("a.toml", text)))[0]


def test_each_field_has_a_type():
    for settings, types in ((Config, CONFIG_KEYS), (SyncConfig, SYNC_KEYS), (CompanyRules, COMPANY_KEYS)):
        assert field_names(settings).keys() == types.keys()


@pytest.mark.parametrize("key", CONFIG_KEYS)
def test_the_schema_agrees(key):
    def loads(table):
        try:
            return bool(load(tomlkit.dumps(table)))
        except RunError:
            return False

    is_valid, tables = jsonschema.Draft202012Validator(SCHEMA).is_valid, [{key: each} for each in VALUES]
    assert list(filter(loads, tables)) == list(filter(is_valid, tables)) != []


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ('ignore = ["A", 1]', "`ignore[1]` should be a string"),
        ('severity.ABSOLUTE_PATH = "fatal"', "`severity.ABSOLUTE_PATH` should be one of "),
        ('per-file-ignores.docs = "A"', "`per-file-ignores.docs` should be a list of strings"),
        ("fail-on = 2026-01-01", "`fail-on` should be one of "),
    ],
)
def test_a_wrong_value_is_named(text, sentence):
    with pytest.raises(RunError) as error:
        load(text)
    assert str(error.value).startswith(f"a.toml: {sentence}")


def test_lines_that_end_in_cr_are_named():
    with pytest.raises(RunError, match="ends in CR alone; save the file with LF"):
        load("ignore = []\rselect = []\r")
