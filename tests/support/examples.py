"""Lint the project of a rule's example."""

from generated.examples import adapters_for, company_file_in, follow
from tests.support.projects import harness_lint


def lint_example(rule, example, root, *arguments):
    """The examples' JSON is written short, so its layout counts only for the rule about that."""
    ignored = [] if rule.code == "CANONICAL_NORMALIZATION" else ["--ignore", "CANONICAL_NORMALIZATION"]
    company = company_file_in(follow(example, root))
    with adapters_for(rule):
        return harness_lint(root, *arguments, *ignored, *(["--enforce", company] if company else []))
