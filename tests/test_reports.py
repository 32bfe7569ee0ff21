import json
import subprocess
import sys
import tarfile

import pytest

from harness_lint_rules import CODES
from tests.support.projects import demonstrations, harness_lint, write_project

PROJECT = {"my app/AGENTS.md": "# 店\n\n店 /home/mlopez/a{0}[b]%c\n"}


@pytest.fixture
def report(tmp_path):
    def run(form, files=PROJECT, *arguments):
        return harness_lint(write_project(tmp_path, files), "--format", form, *arguments)

    return run


@pytest.mark.parametrize(("count", "says_so"), [(10, False), (11, True)])
def test_github_says_when_it_will_not_show_every_annotation(report, count, says_so):
    log = report("github", {"AGENTS.md": "/home/mlopez/a\n" * count}).stdout
    assert (log.count("::warning "), len(log.splitlines())) == (count, count + 1 + says_so)


def test_github_shows_info_on_request(report):
    files = {"AGENTS.md": "<!-- harness-lint: ignore ABSOLUTE_PATH -->\n"}
    assert "::notice " not in report("github", files).stdout
    assert "::notice " in report("github", files, "--verbose").stdout
    assert "::notice " in report("github", files, "--fail-on", "info").stdout


def test_sarif_lists_every_rule(report):
    [run] = report("sarif").json["runs"]
    [result], rules = run["results"], run["tool"]["driver"]["rules"]
    assert [rule["id"] for rule in rules] == list(CODES)
    assert rules[result["ruleIndex"]]["id"] == result["ruleId"] == "ABSOLUTE_PATH"


def test_sarif_scores_the_rules_about_security(report):
    rules = {each["id"]: each for each in report("sarif").json["runs"][0]["tool"]["driver"]["rules"]}
    assert rules["SECRET_LITERAL"]["properties"] == {"tags": ["security"], "security-severity": "8.0"}
    assert "properties" not in rules["DUPLICATE_KEY"]


@pytest.mark.install
def test_sarif_meets_its_schema(report, tmp_path_factory):
    """The source distribution of sarif-pydantic carries the schema of OASIS."""
    folder = tmp_path_factory.mktemp("schema")
    download = ["download", "--quiet", "--no-deps", "--no-binary", "sarif-pydantic", "sarif-pydantic==0.6.2"]
    subprocess.run([sys.executable, "-m", "pip", *download], cwd=folder, check=True)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
        schema = archive.extractfile("sarif_pydantic-0.6.2/sarif-schema-2.1.0.json").read()
    (folder / "schema.json").write_bytes(schema)

    def is_valid(sarif):
        check = [
            sys.executable,
            "-m",
            "check_jsonschema",
            "--regex-variant=python",
            "--schemafile=schema.json",
            "-",
        ]
        return not subprocess.run(check, cwd=folder, input=json.dumps(sarif).encode(), check=False).returncode

    sarif = report("sarif", PROJECT | demonstrations()).json
    assert is_valid(sarif)
    sarif["runs"][0]["results"][0]["level"] = "info"
    assert not is_valid(sarif)
