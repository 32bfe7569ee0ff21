"""Add a setting to another program's config, so that its comments and layout stay."""

from collections.abc import Iterator

from harness_lint.errors import RunError
from harness_lint.project.required_files import parse_or_stop
from harness_lint.syntax.changes import TableChange, leads_to
from harness_lint.syntax.document import PLAIN_TEXT, Syntax
from harness_lint.syntax.faults import Fault, UnreadableError
from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Edit, Span, newline_of, splice
from harness_lint.syntax.values import Table, Value, lookup, placed
from harness_lint.syntax.yaml_reader import NotYamlError, Yaml, read_yaml
from harness_lint.syntax.yaml_scalar import as_scalar

_INDENT = 2


def with_value(source: Source, syntax: Syntax, keys: tuple[str, ...], value: Value, what: str) -> str:
    """Return the text of a JSON or TOML file with the value at these keys. `what` names it in an error."""
    document = parse_or_stop(source, syntax)
    if _are_tables(document.value, keys) and not document.duplicates:
        change = TableChange((), placed(document.value, keys, value))
        changed = source.with_text(splice(source.text, change.edits_to(document))).parse(syntax)
        if not isinstance(changed, Fault) and leads_to(document.value, [change], changed.value):
            return changed.text
    raise no_safe_place(source.path, what)


def with_yaml_value(source: Source, keys: tuple[str, ...], value: Value, what: str) -> str:
    """Like `with_value`, for a key that a YAML file does not have yet."""
    old = yaml_in(source)
    if not _are_tables(old.value, keys):
        raise no_safe_place(source.path, what)
    return edited_yaml(
        source, _insertion(source, old, keys, value), placed(old.value or {}, keys, value), what
    )


def edited_yaml(source: Source, edit: Edit, expected: Value, what: str) -> str:
    """Make the edit, with the file's own line endings, and check what the file then means."""
    span, addition = edit
    changed = splice(source.text, [(span, addition.replace("\n", newline_of(source.text)))])
    try:
        is_right = read_yaml(changed, 0).value == expected
    except NotYamlError:
        is_right = False
    if not is_right:
        raise no_safe_place(source.path, what)
    return changed


def yaml_in(source: Source) -> Yaml:
    try:
        return read_yaml(parse_or_stop(source, PLAIN_TEXT).text, 0)
    except NotYamlError as error:
        raise RunError(f"{source.path}:{source.line_at(error.offset)} is not valid YAML") from None
    except UnreadableError as error:
        raise RunError(f"{source.path} cannot be read: {error}") from None


def no_safe_place(path: str, what: str) -> RunError:
    return RunError(f"{path}: its layout has no safe place for {what}; add it by hand")


def _are_tables(config: Value, keys: tuple[str, ...]) -> bool:
    return all(isinstance(lookup(config, keys[:depth]), dict | None) for depth in range(len(keys)))


def _insertion(source: Source, old: Yaml, keys: tuple[str, ...], value: Value) -> Edit:
    """A new top-level key goes last, and any other right below the key that holds it."""
    text, parent, depth = source.text, old.node, 0
    while depth < len(keys) - 1 and keys[depth] in parent.children:
        parent, depth = parent.children[keys[depth]], depth + 1
    table = placed({}, keys[depth:], value)
    if not parent.key:
        gap = "\n" * bool(text.strip()) + "\n" * bool(text and not text.endswith("\n"))
        return Span(len(text), len(text)), gap + "".join(line + "\n" for line in _lines(table, 0))
    sibling = next((each.key for each in parent.children.values()), None)
    column = source.lines.position((sibling or parent.key).start).column
    end = source.lines.around(parent.key.start).end
    return Span(end, end), "".join(
        "\n" + line for line in _lines(table, column - 1 + _INDENT * (not sibling))
    )


def _lines(table: Table, indent: int) -> Iterator[str]:
    margin = " " * indent
    for key, value in table.items():
        if isinstance(value, dict):
            yield from (f"{margin}{key}:", *_lines(value, indent + _INDENT))
        elif isinstance(value, list):
            yield from (f"{margin}{key}:", *(f"{margin}  - {as_scalar(item)}" for item in value))
        else:
            yield f"{margin}{key}: {as_scalar(value) if isinstance(value, str) else canonical(value)}"
