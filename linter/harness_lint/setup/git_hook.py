"""Add the check of each commit to the program that manages the repository's git hooks."""

from itertools import product

from harness_lint.setup.additions import with_value, with_yaml_value
from harness_lint.setup.origin import Origin
from harness_lint.setup.pre_commit import add_to_pre_commit
from harness_lint.setup.step import RUNS_US_ALREADY, Step, runs_us
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import newline_of
from harness_lint.syntax.toml_document import TOML
from harness_lint.tree.tree import Tree

# Unlike pre-commit, husky and lefthook install nothing, and whoever lacks harness-lint must still commit.
_COMMAND = (
    "if command -v harness-lint >/dev/null; then harness-lint --staged-changes || exit; "
    "else echo harness-lint is not installed, so the agent files were not checked; fi"
)
_HUSKY = ".husky/pre-commit"
_HUSKY_HEADER = regex(r"(?:(?:#!|\. .*husky\.sh).*\n|\r?\n)*")
_NEEDS_HUSKY = regex(r'"husky"\s*:\s*"')
_HANDS_OVER = regex(r"(?m)^[^#\n]*\b(?:pre.commit|prek|lefthook) run\b")
_LEFTHOOK_SYNTAXES = {
    "yml": None,
    "yaml": None,
    "toml": TOML,
    "json": JSON_WITH_COMMENTS,
    "jsonc": JSON_WITH_COMMENTS,
}
_LEFTHOOK_KEYS = ("pre-commit", "commands", "harness-lint")


def add_git_hook(tree: Tree, origin: Origin) -> Step:
    """husky comes first, since it points git away from the hooks that the other two install."""
    script, package = tree.get(_HUSKY), tree.get("package.json")
    uses_husky = tree.has_folder(".husky/") or (package and _NEEDS_HUSKY.search(package.text))
    if uses_husky and not (script and _HANDS_OVER.search(script.text)):
        return _add_to_husky(script)
    for name, ending in product(("lefthook", ".lefthook", ".config/lefthook"), _LEFTHOOK_SYNTAXES):
        if config := tree.get(f"{name}.{ending}"):
            return _add_to_lefthook(config, ending)
    return add_to_pre_commit(tree, origin)


def _add_to_husky(script: Source | None) -> Step:
    """The line goes first, since the script may end in `exec` or `exit`."""
    if script and runs_us(script):
        return Step(_HUSKY, RUNS_US_ALREADY)
    text = script.text if script else "#!/bin/sh\n"
    header = _HUSKY_HEADER.match(text + "\n")
    assert header
    start, newline = text[: header.end()], newline_of(text)
    gap = newline * bool(start and not start.endswith("\n"))
    step = Step.writing(
        _HUSKY, script, start + gap + _COMMAND + newline + text[len(start) :], "added the hook"
    )
    return step._replace(is_a_program=True, turned_on_by="npx husky")


def _add_to_lefthook(config: Source, ending: str) -> Step:
    if runs_us(config):
        return Step(config.path, RUNS_US_ALREADY)
    addition = _LEFTHOOK_KEYS, {"run": _COMMAND}, "a command that runs `harness-lint --staged-changes`"
    syntax = _LEFTHOOK_SYNTAXES[ending]
    changed = with_value(config, syntax, *addition) if syntax else with_yaml_value(config, *addition)
    return Step.writing(config.path, config, changed, "added the hook")._replace(
        turned_on_by="lefthook install"
    )
