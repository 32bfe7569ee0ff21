import json
import re
from dataclasses import fields
from typing import get_args

import harness_lint as library
from generate import generated_files
from harness_lint.engine.config import Config
from harness_lint.manifests.warnings import WarningCode
from harness_lint_rules import CODES, RULES
from tests.support.projects import CHECKOUT, harness_lint, write_project


def page(name):
    return (CHECKOUT / name).read_text("utf-8")


def block(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_readme_shows_real_output():
    command, _, output = block("README.md", "console").partition("\n")
    assert harness_lint(CHECKOUT, *command.split()[2:]).stdout == output


def test_the_library_examples_run():
    examples = re.findall(r"```python\n(.*?)```", page("docs/library.md"), re.DOTALL)
    names = {}
    for example in examples:
        exec(example, names)
    assert [
        name for name in library.__all__ if name.islower() and f"`{name}(" not in page("docs/library.md")
    ] == []
    assert names["sentence"]


def test_the_conversion_example_shows_real_output():
    command, _, output = block("docs/convert.md", "console").partition("\n")
    assert harness_lint(CHECKOUT, *command.split()[2:]).stderr == output


def test_no_generated_file_is_stale():
    assert [name for name, text in generated_files().items() if page(name) != text] == [], (
        "run scripts/generate.py"
    )


def test_the_config_example_is_valid(tmp_path):
    write_project(
        tmp_path, {".harness-lint.toml": block("docs/usage.md", "toml"), "AGENTS.md": "/home/mlopez/a"}
    )
    assert harness_lint(tmp_path).stdout.startswith("error[ABSOLUTE_PATH]")


def test_every_code_and_key_is_documented():
    wanted = {
        "docs/rules.md": CODES,
        "docs/adapters.md": get_args(WarningCode),
        "docs/usage.md": [f"`{field.name.replace('_', '-')}`" for field in fields(Config)],
    }
    assert [word for name, words in wanted.items() for word in words if word not in page(name)] == []


def test_this_repository_passes_its_own_lint():
    assert harness_lint(CHECKOUT, "--format", "json").json["findings"] == []


def test_the_suppression_example_hides_its_finding(tmp_path):
    write_project(tmp_path, {"AGENTS.md": block("docs/hiding.md", "markdown")})
    report = harness_lint(tmp_path, "--format", "json").json
    assert (report["findings"], report["summary"]["suppressed"]) == ([], 1)


def test_the_json_example_has_every_field(tmp_path):
    example = json.loads(block("docs/reports.md", "json"))
    report = harness_lint(write_project(tmp_path, {".mcp.json": "{"}), "--format", "json").json
    documented, real = (
        [*each, *each["files"][0], *each["findings"][0], *each["summary"]] for each in (example, report)
    )
    assert documented == real


def test_every_fix_is_documented_with_its_safety():
    documented = re.findall(r"^\| `([A-Z_]+)` \| (\w+) \|", page("docs/fixes.md"), re.MULTILINE)
    assert dict(documented) == {rule.code: rule.fixes.value for rule in RULES if rule.fixes}
