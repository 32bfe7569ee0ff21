"""Each format's whole wording stands in one file under `golden`. `--update-golden` rewrites them.

The real rules speak only in the text report's, so that rewording one of them changes one file.
"""

import json
import re
from functools import partial
from unittest import mock

import pytest

from harness_lint import __version__
from harness_lint.cli import jobs
from harness_lint.cli.commands import check, matrix
from harness_lint.project.own_files import PINS_FOLDER
from harness_lint.spec.events import EventKind
from harness_lint_rules import RULES
from tests.cases import run as rig
from tests.support import made_up
from tests.support.examples import lint_example
from tests.support.projects import CHECKOUT, fixture_files, harness_lint, write_project

GOLDEN = CHECKOUT / "tests/golden"
CASES = rig.load_cases(rig.HERE / "datasets")
EXTENSIONS = {"markdown": "md", "json": "json", "sarif": "json", "gitlab": "json"}
MARKS = {"[not given]", *(kind.value for kind in EventKind)}
"""What a case may ask for as it would for a code."""


def text_report(folder):
    for rule in RULES:
        run = lint_example(rule, rule.explanation.bad, folder / rule.code, "--verbose")
        yield titled(f"the example of {rule.code}", run.output)
    yield from marked_cases("check", folder)


def marked_cases(command, folder):
    for case in CASES:
        if case.get("golden") and command_of(case) == command:
            root, arguments = rig.set_up(case, folder / case["id"], [])
            if case["runner"] == "lint":
                arguments = [*case.get("args", []), "--verbose"]
            run = harness_lint(root / case.get("cwd", ""), *arguments, stdin=case.get("stdin", ""))
            # A conversion's diff holds only the user's words.
            yield titled(case["id"], run.stderr if command == "convert" else run.output)


def command_of(case):
    named = {case["runner"], *case.get("args", [])[:1]} & {"convert", "context", "explain", "review", "sync"}
    return next(iter(named), "check")


def titled(title, output):
    return f"######## {title}\n\n{output}\n"


def other_report(form, folder):
    write_project(folder, made_up.PROJECT)
    with mock.patch.object(jobs, "RULES", made_up.RULES):
        yield harness_lint(folder, "--format", form, "--verbose").stdout.replace(__version__, "VERSION")


def two_harnesses(folder):
    guard = [{"matcher": "run_shell_command", "hooks": [{"type": "command", "command": "./guard.sh"}]}]
    settings = {
        "mcpServers": {"code": {"command": "code-mcp"}},
        "mcp": {"excluded": ["code"]},
        "hooks": {"BeforeTool": guard, "PreToolUse": guard},
    }
    more = {
        ".gemini/settings.json": {"json": settings},
        ".gemini/skills/release-notes/SKILL.md": "---\nname: release-notes\ndescription: Sums up.\n---\n",
        "api/.gemini/settings.json": "{",
        "GEMINI.md": "Use tabs.\n@docs/style.md\n",
        "docs/style.md": "Use tabs.\n",
        ".claude/rules/tabs.md": "Use tabs.\n",
    }
    return write_project(folder, fixture_files("claude-code/clean") | more)


def matrix_report(form, folder):
    yield harness_lint(two_harnesses(folder), "matrix", "--format", form).stdout


def context_report(folder):
    yield harness_lint(two_harnesses(folder / "whole"), "context", "--harness", "claude-code").stdout + "\n"
    yield from marked_cases("context", folder)


def review_report(folder):
    yield from (re.sub(r"\b[0-9a-f]{12,40}\b", "COMMIT", each) for each in marked_cases("review", folder))


def pin(name, folder):
    harness_lint(two_harnesses(folder), "pin")
    yield (folder / PINS_FOLDER / name).read_text("utf-8")


def for_each_format(command, source):
    [option] = [each for each in command.params if each.name == "form"]
    return {
        f"{command.name}-{form}.{EXTENSIONS.get(form, 'txt')}": partial(source, form)
        for form in option.type.choices
    }


SOURCES = {
    **for_each_format(check.check, other_report),
    **for_each_format(matrix.matrix, matrix_report),
    "check-text.txt": text_report,
    "convert.txt": partial(marked_cases, "convert"),
    "sync.txt": partial(marked_cases, "sync"),
    "context.txt": context_report,
    "explain.txt": partial(marked_cases, "explain"),
    "review.txt": review_report,
    "pin-context.md": partial(pin, "gemini.context.md"),
    "pin-tools.json": partial(pin, "claude-code.tools.json"),
}


@pytest.mark.parametrize("name", SOURCES)
def test_the_wording_is_that_of_the_golden_file(tmp_path, request, name):
    printed = "".join(SOURCES[name](tmp_path)).rstrip("\n") + "\n"
    if request.config.getoption("--update-golden"):
        (GOLDEN / name).write_bytes(printed.encode())
    assert printed == (GOLDEN / name).read_bytes().decode(), "if that is meant: pytest --update-golden"


def test_each_format_has_one_golden_file_and_there_is_no_other():
    assert sorted(path.name for path in GOLDEN.iterdir()) == sorted(SOURCES)


def test_no_case_repeats_the_wording_of_a_golden_file():
    golden = "\n".join(path.read_text("utf-8") for path in GOLDEN.iterdir())
    reports = [case for case in CASES if case["expect"].get("exit") != 2]  # an error's cause is no report
    repeats = [(case["id"], phrase) for case in reports for phrase in phrases_in(case) if phrase in golden]
    assert repeats == [], "assert codes and places, and mark the case as `golden`"


def phrases_in(case):
    """What a case expects to be printed, if that is in words and not its own input."""
    own = json.dumps([case["files"], case.get("then")])
    asked = [text for name, texts in case["expect"].items() if name.startswith("output_") for text in texts]
    asked += [each.get(key, "") for each in case["expect"].get("findings", ()) for key in ("message", "help")]
    phrases = {text for text in asked if re.search(r"[a-z]\W? \W?[a-z]|\A[a-z]+\Z", text)} - MARKS
    return sorted(text for text in phrases if json.dumps(text.strip())[1:-1] not in own)
