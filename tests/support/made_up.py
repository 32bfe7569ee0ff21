"""Rules that are not the product's, and a project in which they give every kind of finding."""

import re

from harness_lint.engine.rule import Fix, Problem, Safety, Severity, rule
from harness_lint.syntax.changes import TextChange
from harness_lint.syntax.text import Span


def spans_of(pattern, file):
    return (Span(*found.span()) for found in re.finditer(pattern, file.source.text))


@rule("SHOUTING", Severity.WARNING, fixes=Safety.SAFE)
def shouting(file, context):
    """A word is in capitals.

    The model gives it too much weight.

    Afterwards: every word counts the same.
    """
    for span in spans_of(r"\b(?:NEVER|ALWAYS)\b", file):
        fix = Fix(TextChange([(span, span.of(file.source.text).lower())]))
        yield Problem(span, "{this} word is 100% [loud]", "write it in lower case", fix=fix)


@rule("UNFINISHED", Severity.ERROR, fixes=Safety.UNSAFE)
def unfinished(file, context):
    """A draft is committed.

    The agent acts on it | or on nothing.

    Afterwards: only finished text is given.
    """
    for span in spans_of(r"draft(?:\nof \w+)?", file):
        fix = Fix(TextChange([(span, "")]))
        yield Problem(span, "this is a draft", "finish it", fix=fix, diff=("-draft", "+text"))


@rule("TWINS", Severity.INFO)
def twins(file, context):
    """Two files say the same.

    One will be edited, and the other forgotten.

    Afterwards: it is said once.
    """
    for span in spans_of("Use tabs", file):
        yield Problem(span, "another file says this too", "keep one", other_paths=("GEMINI.md",))


RULES = (shouting, unfinished, twins)
PROJECT = {
    "my app/AGENTS.md": "# 店\n\n店 NEVER {{secret:github}}\nA draft\nof rules.\nUse tabs.\n"
    "ALWAYS <!-- harness-lint: ignore SHOUTING -->\n",
    "GEMINI.md": "# Shop\n",
    ".codex/config.toml": '# draft\n[mcp_servers.b]\ncommand = "b"\n\n[mcp_servers.a]\ncommand = "ALWAYS"\n',
    ".cursor/hooks.json": {"json": {"version": 1, "hooks": {"stop": [{"command": "sh a.sh"}]}}},
    "a.sh": "echo NEVER\n",
}
