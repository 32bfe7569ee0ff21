import json
import re
from typing import get_args

import pytest

import harness_lint as library
from harness_lint.manifests.warnings import WarningCode
from harness_lint.syntax.markdown import Markdown
from harness_lint_rules import RULES
from tests.support.projects import CHECKOUT, harness_lint, write_fixture, write_project


def page(name):
    return (CHECKOUT / name).read_text("utf-8")


def block(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


@pytest.mark.parametrize("name", ["README.md", "docs/convert.md", "docs/pins.md"])
def test_the_example_shows_real_output(name):
    command, _, output = block(name, "console").partition("\n")
    run = harness_lint(CHECKOUT, *command.split()[2:])
    assert (run.stderr or run.stdout) == output


def test_the_tutorial_shows_real_output(tmp_path):
    text = page("docs/tutorial.md")
    write_project(
        tmp_path, dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)```", text, re.DOTALL | re.MULTILINE))
    )
    steps = re.findall(r"```console\n\$ harness-lint(.*?)\n(.*?)```", text, re.DOTALL)
    runs = [harness_lint(tmp_path, *arguments.split()) for arguments, _ in steps]
    assert [run.stderr + run.stdout for run in runs] == [output for _, output in steps]
    assert [run.status for run in runs] == [1, 0, 1, 0, 0]


def test_the_library_examples_run():
    examples = re.findall(r"```python\n(.*?)```", page("docs/library.md"), re.DOTALL)
    names = {}
    for example in examples:
        exec(example, names)
    assert [
        name for name in library.__all__ if name.islower() and f"`{name}(" not in page("docs/library.md")
    ] == []
    assert names["sentence"]


def test_the_config_example_is_valid(tmp_path):
    write_project(
        tmp_path, {".harness-lint.toml": block("docs/config.md", "toml"), "AGENTS.md": "/home/mlopez/a"}
    )
    assert harness_lint(tmp_path).stdout.startswith("error[ABSOLUTE_PATH]")


def test_every_warning_is_documented():
    assert [code for code in get_args(WarningCode) if code not in page("docs/adapters.md")] == []


def test_every_link_leads_somewhere():
    def anchors(path):
        text = path.read_text("utf-8") if path.suffix == ".md" else ""
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        return {"", *(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)}

    links = [
        (path.parent / name if name else path, anchor)
        for path in (*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md"))
        for link in Markdown(path.read_text("utf-8")).links
        for name, _, anchor in [link.target.partition("#")]
        if "://" not in name
    ]
    assert [(path, to) for path, to in links if not path.is_file() or to not in anchors(path)] == []


def test_this_repository_passes_its_own_lint_and_is_pinned():
    assert (CHECKOUT / ".harness-lint/pins/claude-code.context.md").is_file()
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


def test_the_reviews_json_example_has_every_field(tmp_path):
    example = json.loads(block("docs/review.md", "json"))
    review = harness_lint(write_project(tmp_path, {"CLAUDE.md": "A.\n"}), "review", "--format", "json").json
    documented, real = ([*each, *each["changes"][0], *each["summary"]] for each in (example, review))
    assert documented == real


def test_the_example_of_a_companys_rules_is_valid(tmp_path):
    write_project(tmp_path, {"company.toml": block("docs/company-rules.md", "toml"), "CLAUDE.md": "A.\n"})
    assert harness_lint(tmp_path, "--enforce", "company.toml").stdout.startswith("error[DENY_RULE_MISSING]")


def test_every_fix_is_documented_with_its_safety():
    documented = re.findall(r"^\| `([A-Z_]+)` \| (\w+) \|", page("docs/fixes.md"), re.MULTILINE)
    assert dict(documented) == {rule.code: rule.fixes.value for rule in RULES if rule.fixes}


def test_the_agent_hooks_example_is_its_real_answer(tmp_path):
    stdin = json.dumps({"tool_input": {"file_path": ".claude/settings.json"}})
    run = harness_lint(
        write_fixture(tmp_path, "claude-code/demo"), "agent-hook", "--harness", "claude-code", stdin=stdin
    )
    assert run.json["reason"] + "\n" == block("docs/agent-hook.md", "text")
