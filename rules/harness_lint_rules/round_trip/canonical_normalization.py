from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Fix, Problem, Safety, Severity, rule
from harness_lint.project.editorconfig import indent_for
from harness_lint.project.formatters import is_formatted
from harness_lint.syntax.changes import TextChange
from harness_lint.syntax.json_canonical import INDENT, reindented
from harness_lint.syntax.json_document import JsonDocument
from harness_lint.syntax.json_prettier import prettier
from harness_lint.syntax.text import Span, first_difference

_KEEP_PRETTIER = 'to keep Prettier\'s layout, set json-style = "prettier" in .harness-lint.toml'


@rule("CANONICAL_NORMALIZATION", Severity.WARNING, fixes=Safety.SAFE, is_about_sharing=True)
def canonical_normalization(file: File, context: Context) -> Iterator[Problem]:
    """A JSON file is not laid out as `JSON.stringify` lays it out with two spaces.

    Harnesses rewrite their files in that form, which buries a one-line change in a diff of the whole file.

    There is one finding for each file, at the first line that differs. The canonical form ends in a line
    break. It keeps the file's line endings and BOM, the way that numbers are written, and the order of keys,
    which can matter. A file with a comment is exempt, where its harness allows comments. With `json-style =
    "prettier"`, the layout that Prettier gives by default is the one that counts. An invisible character may
    be an escape. In the plugins of harnesses other than Claude Code, which no harness rewrites, this is info.

    A file that Prettier, Biome, dprint or Oxfmt formats passes: one of them is set up in a folder above it,
    and does not leave it out. The indent that `.editorconfig` gives a file is as good as two spaces.

    The fix lays the file out again, with that indent, and changes no value.

    Afterwards: the harness reads the same values, and a rewrite changes only the lines that were edited.

    Bad:
        # .claude/settings.json
        {"model": "opus"}

    Good:
        # .claude/settings.json
        {
          "model": "opus"
        }
    """
    wants_prettier, tree = context.config.json_style == "prettier", context.project.tree
    for load in file.loads:
        document = load.document
        # A file with a duplicate key has no single canonical form.
        if not isinstance(document, JsonDocument) or document.keeps_layout or document.duplicates:
            continue
        text = document.text
        wanted = prettier(text, document.root) if wants_prettier else document.normalized()
        if text == wanted or is_formatted(file.path, tree):
            continue
        indent = indent_for(file.path, tree) or INDENT
        if text == (wanted := reindented(wanted, indent)):
            continue
        offset = first_difference(text, wanted)
        advice = _advice(text, wanted, offset, indent)
        if not wants_prettier and text == reindented(prettier(text, document.root), indent):
            advice += f"; or, {_KEEP_PRETTIER}"
        form = "Prettier's layout" if wants_prettier else "canonical JSON"
        start = min(offset, len(text) - 1)
        message = f"this file is not {form}, so a tool that rewrites it will change lines that nobody edited"
        fix = Fix(TextChange([(Span(0, len(text)), wanted)]))
        severity = None if load.search_path.ownership.shows_use else Severity.INFO
        yield Problem(Span(start, start + 1), message, advice, load.harness, severity, "", fix)


def _advice(text: str, wanted: str, offset: int, indent: str) -> str:
    """What to type at the first difference. It never quotes the line, which may hold a secret."""
    found, expected = text[offset : offset + 1], wanted[offset : offset + 1]
    line_start = wanted.rfind("\n", 0, offset) + 1
    wanted_line = wanted[line_start:].partition("\n")[0]
    if not found:
        return "end the file with a line break"
    if not expected:
        return "end the file with one line break, and nothing after it"
    if {found, expected} == {"\r", "\n"}:
        return "use one kind of line ending throughout"
    if found == ",":
        return "delete the trailing comma"
    if not text[line_start:offset].strip():
        if not text[offset:].partition("\n")[0].strip():
            return "delete the empty line"
        if indent == "\t":
            return "indent each level by one tab"
        width = len(wanted_line) - len(wanted_line.lstrip())
        return f"indent this line by {width} spaces, and each level by {len(indent)}"
    return _advice_inside_a_line(text[offset:].partition("\n")[0], expected)


def _advice_inside_a_line(rest: str, expected: str) -> str:
    if expected in "\r\n":
        return "give each key and item a line of its own" if rest.strip() else "delete the trailing spaces"
    if not rest.strip():
        return "join this line with the next"
    if rest[0].isspace():
        return "delete the extra space"
    return "put one space here" if expected == " " else "write the character itself, not an escape"
