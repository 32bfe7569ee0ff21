"""The calls that are read without click mean what click would make of them."""

from itertools import product

from harness_lint.cli.commands.check import check
from harness_lint.cli.lint_options import LintOptions, plain_options

WORDS = ("AGENTS.md", "json", "", "-", "--", "--format", "--staged-changes", "--fix")


def test_click_reads_them_alike():
    calls = [list(words) for length in range(5) for words in product(WORDS, repeat=length)]
    plain = [(words, options) for words in calls if (options := plain_options(words))]
    for words, options in plain:
        assert options == LintOptions(**check.make_context("check", words).params)
    assert {(each.form, each.staged_changes) for _, each in plain} == {
        ("text", False),
        ("json", False),
        ("text", True),
    }
