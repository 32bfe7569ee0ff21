"""Add the hook to pre-commit's config, as text, so that its comments and layout stay."""

import json
import re

from harness_lint.errors import RunError
from harness_lint.project.own_files import PINS_FOLDER
from harness_lint.project.required_files import parse_or_stop
from harness_lint.setup.origin import Origin
from harness_lint.setup.step import Step
from harness_lint.syntax.document import PLAIN_TEXT, Node
from harness_lint.syntax.faults import UnreadableError
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Edit, Span, newline_of, splice
from harness_lint.syntax.values import Table, Value, select
from harness_lint.syntax.yaml_reader import NotYamlError, Yaml, read_yaml
from harness_lint.syntax.yaml_scalar import as_scalar
from harness_lint.tree.tree import Tree

PATH = ".pre-commit-config.yaml"
_HOOK, _HOOK_FOR_ALL = "harness-lint", "harness-lint-all"
_INDENTED_COMMENTS = r"[^\n]*(?:\n[ \t]{%d,}#[^\n]*)*"


def add_hook(tree: Tree, origin: Origin) -> Step:
    source = tree.get_even_if_ignored(PATH)
    text, old = (source.text, _read(source)) if source else ("", read_yaml("", 0))
    if any(each in (_HOOK, _HOOK_FOR_ALL) for each in _ids_in(old)):
        return Step(PATH, "has the hook already")
    # A pinned file can be anywhere, so the hook must run on every commit.
    hook = _HOOK_FOR_ALL if tree.has_folder(PINS_FOLDER) else _HOOK
    entry = {"repo": origin.url, "rev": origin.revision, "hooks": [{"id": hook}]}
    config = {} if old.value is None else old.value
    if not isinstance(config, dict) or not isinstance(config.get("repos"), list | None):
        raise RunError(f"{PATH}: `repos` must be a list at the top level")
    span, addition = _insertion(text, old, entry)
    changed = splice(text, [(span, addition.replace("\n", newline_of(text)))])
    if _value_or_none(changed) != config | {"repos": [*(config.get("repos") or ()), entry]}:
        raise RunError(f"{PATH}: its layout does not allow adding the hook `{hook}` safely; add it by hand")
    return Step.writing(PATH, source, changed, "added the hook")


def _ids_in(config: Yaml) -> list[Value]:
    return [hook for _, hook in select(config.value, "repos.*.hooks.*.id")]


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


def _read(source: Source) -> Yaml:
    try:
        return read_yaml(parse_or_stop(source, PLAIN_TEXT).text, 0)
    except NotYamlError as error:
        raise RunError(f"{PATH}:{source.line_at(error.offset)} is not valid YAML") from None
    except UnreadableError as error:
        raise RunError(f"{PATH} cannot be read: {error}") from None


def _value_or_none(text: str) -> Value:
    try:
        return read_yaml(text, 0).value
    except NotYamlError:
        return None
