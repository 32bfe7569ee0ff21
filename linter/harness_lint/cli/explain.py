"""`harness-lint explain` and `harness-lint rules`."""

import textwrap

import click

from harness_lint.cli.jobs import rules_here
from harness_lint.cli.streams import write_text
from harness_lint.project.config_loader import require_known
from harness_lint_rules import CODES, RULES

_WIDTH = 80


@click.command()
@click.argument("code")
def explain(code: str) -> int:
    """Say what a rule flags, and why."""
    spelt = code.upper().replace("-", "_")
    known = {rule.code: rule for rule in (RULES if spelt in CODES else rules_here())}
    require_known([spelt if spelt in known else code], known, "rule", "explain")
    rule = known[spelt]
    origin = f", from {rule.package}" if rule.package else ""
    fix = f", {rule.fixes.value} fix" if rule.fixes else ""
    paragraphs = [textwrap.fill(each, _WIDTH, break_on_hyphens=False) for each in rule.explanation.paragraphs]
    examples = {"Bad": rule.explanation.bad, "Good": rule.explanation.good}
    paragraphs += [f"{title}:\n{textwrap.indent(text, '    ')}" for title, text in examples.items() if text]
    write_text("\n\n".join([f"{rule.code} ({rule.severity.value}{fix}{origin})", *paragraphs]) + "\n")
    return 0


@click.command()
def rules() -> int:
    """List the rules."""
    rows = [("code", "severity", "fix", "fault")]
    rows += [
        (rule.code, rule.severity.value, rule.fixes.value if rule.fixes else "-", rule.explanation.summary)
        for rule in rules_here()
    ]
    width = max(len(code) for code, *_ in rows)
    write_text("".join(f"{code:{width}}  {level:8}  {fix:6}  {fault}\n" for code, level, fix, fault in rows))
    return 0
