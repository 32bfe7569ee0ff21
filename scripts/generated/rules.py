"""The page of rules, from their docstrings."""

import textwrap
from collections.abc import Iterator

from generated.examples import steps_of
from generated.markdown import page, table
from harness_lint.engine.rule import Rule
from harness_lint.harnesses import HARNESSES
from harness_lint_rules import RULES

_WIDTH = 130
_LANGUAGES = {"json": "json", "toml": "toml", "md": "markdown", "sh": "sh"}
_HEAD = """\
# Rules

An error means that something does not work; a warning, that it very likely does not do what was meant. Info
is shown with `--verbose`, and fails no run by default. One cause gives one finding, however many harnesses
load the file, and a harness's own limits apply only if [you use it](usage.md#which-harnesses). A key, a tool
or an event that may just be newer than this release is never an error. Under `templates`, `examples` and the
like, a missing script or import is info.

The facts were checked against {releases}.
{untried} has no program to check against, so its keys and quirks are at most warnings.
Of GitHub Copilot only the command line was run; what VS Code and the cloud agent do is from their documents.
[Precision](precision.md) says how often the rules are right, and [Fixes](fixes.md) what they can fix.
"""


def rules_page() -> str:
    tried = [f"{each.title} {each.checked_against}" for each in HARNESSES.values() if each.checked_against]
    untried = [each.title for each in HARNESSES.values() if not each.checked_against]
    head = _HEAD.format(releases=f"{', '.join(tried[:-1])} and {tried[-1]}", untried=" and ".join(untried))
    rows = (
        [f"[`{rule.code}`](#{rule.code.lower()})", rule.severity.value, rule.explanation.summary]
        for rule in RULES
    )
    return page(head, table(["rule", "severity", "fault"], rows), *map(_section, RULES))


def _section(rule: Rule) -> str:
    explanation = rule.explanation
    prose = [textwrap.fill(each, _WIDTH, break_on_hyphens=False) + "\n" for each in explanation.paragraphs]
    return "\n".join(
        [f"## {rule.code}\n", *prose, *_example("Bad", explanation.bad), *_example("Good", explanation.good)]
    )


def _example(title: str, example: str) -> Iterator[str]:
    lead = f"**{title}:** "
    for path, text in steps_of(example):
        language = _LANGUAGES.get(path.rpartition(".")[2], "text") if path else "sh"
        yield f"{lead}{f'`{path}`' if path else 'run'}\n\n```{language}\n{text}```\n"
        lead = "and "
