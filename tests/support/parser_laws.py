"""What our parsers must do with any text. Property tests and the fuzzer both assert these."""

import json
import re

import tomli

from harness_lint.syntax.faults import Fault, FaultKind, UnreadableError
from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS_AND_TRAILING_COMMAS
from harness_lint.syntax.json_prettier import prettier
from harness_lint.syntax.json_reader import JsonDialect, JsonReader, read_plain
from harness_lint.syntax.markdown import Markdown
from harness_lint.syntax.markdown_document import MARKDOWN
from harness_lint.syntax.shell import all_words
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import splice
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import same, strings
from harness_lint.syntax.yaml_reader import read_any, read_flat

_REFUSED = object()


def strict_json(text):
    """It takes and refuses what the standard library does, but for an empty file, NaN and our limits."""
    try:
        theirs = json.loads(text, parse_constant=int, parse_int=float)
    except (ValueError, RecursionError):
        theirs = _REFUSED if text.strip(" \t\r\n") else {}
    try:
        ours, _ = JsonReader(text, JsonDialect()).read()
    except UnreadableError as error:
        ours = error.fault
    if isinstance(ours, Fault):
        assert theirs is _REFUSED or ours.kind is FaultKind.LIMIT
        assert read_plain(text) is None
        return
    assert json.loads(canonical(ours), parse_int=float) == theirs
    assert (plain := read_plain(text)) is None or same(plain, ours)


def json_with_comments(text):
    syntax = JSON_WITH_COMMENTS_AND_TRAILING_COMMAS
    if not (document := _parsed(text, syntax)):
        return
    for keys, string in strings(document.value):
        assert json.loads(document.value_span(keys).of(document.text)) == string
    assert same(syntax.read(document.normalized()).value, document.value)
    if not (document.keeps_layout or document.duplicates):
        assert same(syntax.read(prettier(document.text, document.root)).value, document.value)
    for changed in _changes_to(document.value):
        assert same(syntax.read(document.render(changed)).value, changed)


def toml(text):
    if not (document := _parsed(text, TOML)):
        return
    for keys, string in strings(document.value):
        assert tomli.loads(f"a = {document.value_span(keys).of(document.text)}")["a"] == string
    assert all(comment.startswith("#") for comment in document.comment_texts)
    assert document.render(document.value) == document.text
    for changed in _changes_to(document.value) if "nan" not in text else ():
        assert TOML.read(document.render(changed)).value == changed


def frontmatter(text):
    if flat := read_flat(text, 4):
        full = read_any(text, 4)
        assert same(flat.value, full.value)
        assert _places(flat.node) == _places(full.node)
    if document := _parsed(f"---\n{text}\n---\n", MARKDOWN):
        assert document.render(document.value) == document.text
        assert all(0 <= start <= end <= len(document.text) for _, (start, end) in _places(document.root))


def shell_and_prose(text):
    """Redaction goes by a shell line's words, so they must cover all but white space and operators."""
    words = [word.span for command in all_words(text) for word in command.words]
    for spans in (words, [part.at for part in Markdown(text).parts]):
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        assert edges == sorted(edges)
    assert re.fullmatch(r"[\s\d;&|()<>\\-]*", splice(text, [(span, "") for span in words]))


LAWS = (strict_json, json_with_comments, toml, frontmatter, shell_and_prose)


def _parsed(text, syntax):
    """The document, if there is one. Any fault must have a place in the text."""
    source = Source("file", text)
    parsed = source.parse(syntax)
    for fault in [parsed] if isinstance(parsed, Fault) else parsed.skipped:
        assert 0 <= fault.span.start <= len(source.text)
    return None if isinstance(parsed, Fault) else parsed


def _changes_to(table):
    return [
        table | {"added": "a"},
        *({key: table[key] for key in table if key != gone} for gone in list(table)[:2]),
    ]


def _places(node):
    return [(child.key, child.span) for child in node.children.values()]
