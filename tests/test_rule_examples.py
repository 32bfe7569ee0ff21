"""Each rule's docstring shows a project that has its fault and no other, and then that project mended."""

import pytest

from harness_lint_rules import RULES
from tests.support.examples import lint_example
from tests.support.projects import harness_lint


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_the_bad_example_is_found_and_the_good_one_passes(tmp_path, rule):
    def codes_after(example):
        report = lint_example(rule, example, tmp_path, "--format", "json").json
        return [each["code"] for each in report["findings"]]

    assert codes_after(rule.explanation.bad) == [rule.code]
    assert codes_after(rule.explanation.good) == []


def test_explain_prints_both_examples(tmp_path):
    printed = harness_lint(tmp_path, "explain", "duplicate-key").stdout
    assert '\nBad:\n    # .claude/settings.json\n    {"env": {"CI": "1"}, "env"' in printed
    assert "\nGood:\n    # .claude/settings.json\n" in printed
