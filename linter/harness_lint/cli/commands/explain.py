"""`harness-lint explain` and `harness-lint rules`."""

import os
import textwrap

import click

from harness_lint.cli.jobs import rules_here
from harness_lint.cli.shared_options import user_option
from harness_lint.cli.streams import write_text
from harness_lint.engine.rule import Rule
from harness_lint.project.config_loader import require_known
from harness_lint_rules import CODES, RULES

_WIDTH = 80


@click.command()
@click.argument("subject", metavar="CODE|PATH")
@user_option
def explain(subject: str, user: bool) -> int:
    """Explain a rule, or say which harnesses load a file.

    For a rule's CODE, say what the rule flags and why. For a PATH, say which harnesses load the file, through
    what and when, or why they do not. If a file has the name of a rule, write ./NAME.
    """
    code = subject.upper().replace("-", "_")
    known = {rule.code: rule for rule in (RULES if code in CODES else rules_here())}
    if code not in known and (os.path.lexists(subject) or "/" in subject or "." in subject):
        from harness_lint.cli.commands.explain_path import explain_path

        write_text(explain_path(subject, user=user))
    else:
        require_known([code if code in known else subject], known, "rule", "explain")
        write_text(_explanation_of(known[code]))
    return 0


def _explanation_of(rule: Rule) -> str:
    origin = f", from {rule.package}" if rule.package else ""
    fix = f", {rule.fixes.value} fix" if rule.fixes else ""
    paragraphs = [textwrap.fill(each, _WIDTH, break_on_hyphens=False) for each in rule.explanation.paragraphs]
    examples = {"Bad": rule.explanation.bad, "Good": rule.explanation.good}
    paragraphs += [f"{title}:\n{textwrap.indent(text, '    ')}" for title, text in examples.items() if text]
    return "\n\n".join([f"{rule.code} ({rule.severity.value}{fix}{origin})", *paragraphs]) + "\n"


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
