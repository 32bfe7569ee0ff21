"""Add the hook to pre-commit's config, as text, so that its comments and layout stay."""

import json
import re

from harness_lint.errors import RunError
from harness_lint.project.required_files import parse_or_stop
from harness_lint.setup.additions import edited_yaml, with_value, yaml_in
from harness_lint.setup.origin import Origin
from harness_lint.setup.step import Step
from harness_lint.syntax.document import Node
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Edit, Span
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import Table, select
from harness_lint.syntax.yaml_reader import Yaml
from harness_lint.syntax.yaml_scalar import as_scalar
from harness_lint.tree.tree import Tree

PATH = ".pre-commit-config.yaml"
_OF_PREK = "prek.toml"
_HOOK = "harness-lint-commit"
_OTHER_HOOKS = ("harness-lint", "harness-lint-all")
_INDENTED_COMMENTS = r"[^\n]*(?:\n[ \t]{%d,}#[^\n]*)*"


def add_to_pre_commit(tree: Tree, origin: Origin) -> Step:
    entry = {"repo": origin.url, "rev": origin.revision, "hooks": [{"id": _HOOK}]}
    of_prek = tree.get_even_if_ignored(_OF_PREK)
    source = of_prek or tree.get_even_if_ignored(PATH) or Source(PATH, "")
    old = None if of_prek else yaml_in(source)
    config = old.value if old else parse_or_stop(source, TOML).value
    ids = [hook for _, hook in select(config, "repos.*.hooks.*.id")]
    if _HOOK in ids:
        return Step(source.path, "has the hook already")
    if other := next((each for each in ids if each in _OTHER_HOOKS), None):
        advice = f"to stop a commit that breaks another file, update `rev` and write `{_HOOK}` in its place"
        return Step(source.path, f"has the hook `{other}` already; {advice}")
    config = {} if config is None else config
    if not isinstance(config, dict) or not isinstance(config.get("repos"), list | None):
        raise RunError(f"{source.path}: `repos` must be a list at the top level")
    repos, what = [*(config.get("repos") or ()), entry], f"the hook `{_HOOK}`"
    if old:
        changed = edited_yaml(source, _insertion(source.text, old, entry), config | {"repos": repos}, what)
    else:
        changed = with_value(source, TOML, ("repos",), repos, what)
    step = Step.writing(source.path, tree.get_even_if_ignored(source.path), changed, "added the hook")
    return step._replace(turned_on_by=f"{'prek' if of_prek else 'pre-commit'} install")


def _insertion(text: str, old: Yaml, entry: Table) -> Edit:
    repos = old.node.children.get("repos")
    if repos is None:
        opening = "\n" * bool(text and not text.endswith("\n"))
        return Span(len(text), len(text)), f"{opening}repos:{_block(entry, '  - ')}\n"
    if not repos.children:
        assert repos.key
        # Remove `[]` or `null`, and keep a comment after it on the line of `repos:`.
        colon, end = text.index(":", repos.key.end) + 1, _end_of_line(text, repos.span.end, 1)
        comment = text[max(repos.span.end, colon) : end].replace("\r", "")
        return Span(colon, end), comment + _block(entry, "  - ")
    last = repos.children[len(repos.children) - 1]
    if text.startswith("[", repos.span.start):
        return Span(last.span.end, last.span.end), ", " + json.dumps(entry, ensure_ascii=False)
    dash = _dash_of(text, repos)
    end = _end_of_line(text, len(text[: last.span.end].rstrip()), dash.index("-") + 1)
    is_spaced = bool(re.search(r"\n[ \t\r]*\n" + re.escape(dash), repos.span.of(text)))
    return Span(end, end), "\n" * is_spaced + _block(entry, dash, _nests_lists(text, last))


def _end_of_line(text: str, offset: int, indent: int) -> int:
    """Return the end of the line, past any comments below it that are indented this far."""
    rest = re.compile(_INDENTED_COMMENTS % indent).match(text, offset)
    assert rest
    return offset + len(rest[0].removesuffix("\r"))


def _dash_of(text: str, sequence: Node) -> str:
    """Return the indent, dash and spaces with which this list starts an item."""
    start = re.compile(r" *- +(?=\S)| *-").search(text, text.rfind("\n", 0, sequence.span.start) + 1)
    return start[0].removesuffix("-") + "- " * start[0].endswith("-") if start else "- "


def _nests_lists(text: str, repo: Node) -> bool:
    """Whether the file indents a list's dashes below its key."""
    hooks = repo.children.get("hooks")
    if not hooks or not hooks.key or text.startswith("[", hooks.span.start):
        return True
    return _dash_of(text, hooks).index("-") > hooks.key.start - text.rfind("\n", 0, hooks.key.start) - 1


def _block(entry: Table, dash: str, nests_lists: bool = True) -> str:
    indent = " " * len(dash)
    lines = [
        f"{dash}repo: {as_scalar(entry['repo'])}",
        f"{indent}rev: {as_scalar(entry['rev'])}",
        f"{indent}hooks:",
        f"{indent}{'  ' * nests_lists}{dash.lstrip()}id: {entry['hooks'][0]['id']}",
    ]
    return "".join("\n" + line for line in lines)
