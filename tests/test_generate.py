from dataclasses import replace
from enum import Enum
from typing import Literal

import jsonschema
import pytest
import tomli

from generate import generate, generated_files
from generated import vocabulary
from generated.config import config_schema
from harness_lint.harnesses import HARNESSES
from harness_lint_rules import RULES
from tests.support.projects import CHECKOUT, harness_lint, snapshot, write_project


def test_no_file_is_stale_and_no_word_is_dead():
    assert generate(CHECKOUT, only_checks=True) == []


def test_a_file_that_is_edited_or_gone_is_stale_until_it_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(vocabulary, "RULES", ())
    write_project(tmp_path, generated_files() | {"docs/config.md": "Edited.\n"}, use_git=False)
    (tmp_path / "docs/rules.md").unlink()
    stale = generate(tmp_path, only_checks=True)
    assert [each.split()[0] for each in stale] == ["docs/config.md", "docs/rules.md"]
    assert generate(tmp_path, only_checks=False) == generate(tmp_path, only_checks=True) == []


def silent(file, context):
    return []


silent.__doc__ = RULES[0].check.__doc__
CODEX = HARNESSES["codex"]
WITHOUT_STOP = replace(CODEX, events={name: each for name, each in CODEX.events.items() if name != "Stop"})


@pytest.mark.parametrize(
    ("name", "value", "word"),
    [
        ("RULES", [RULES[0]._replace(check=silent)], RULES[0].code),
        ("WarningCode", Literal["EMPTY_CONFIG", "NEVER_GIVEN"], "NEVER_GIVEN"),
        ("EventKind", Enum("EventKind", {"DAWN": "dawn"}), "dawn"),
        ("HARNESSES", HARNESSES | {"codex": WITHOUT_STOP}, "Stop"),
    ],
)
def test_a_dead_word_is_named_and_nothing_is_written(tmp_path, monkeypatch, name, value, word):
    monkeypatch.setattr(vocabulary, "RULES", ())
    monkeypatch.setattr(vocabulary, name, value)
    [complaint] = generate(tmp_path, only_checks=False)
    assert (word in complaint, snapshot(tmp_path)) == (True, {})


@pytest.mark.parametrize(
    ("config", "is_valid"),
    [
        ('select = ["PIN_DRIFT"]\nignore = []\nexclude = ["a/"]\nextra-events = ["Dawn"]', True),
        ('harnesses = ["codex"]\njson-style = "prettier"\nfail-on = "info"', True),
        ('severity.PIN_DRIFT = "info"\nper-file-ignores.a = ["PIN_DRIFT"]', True),
        ('fail_on = "info"', False),
        ('select = "PIN_DRIFT"', False),
        ('ignore = ["PIN"]', False),
        ('per-file-ignores.a = ["PIN"]', False),
        ('severity.PIN = "info"', False),
        ('severity.PIN_DRIFT = "loud"', False),
        ('harnesses = ["vim"]', False),
        ('json-style = "tabs"', False),
    ],
)
def test_the_schema_and_the_command_agree_on_a_config(tmp_path, config, is_valid):
    run = harness_lint(write_project(tmp_path, {".harness-lint.toml": config}))
    fits = jsonschema.Draft202012Validator(config_schema()).is_valid(tomli.loads(config))
    assert (fits, run.status == 0) == (is_valid, is_valid)
