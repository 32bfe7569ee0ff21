import json

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml.representer import RepresenterError

from harness_lint.syntax import markdown
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS_AND_TRAILING_COMMAS, STRICT_JSON
from harness_lint.syntax.json_prettier import prettier
from harness_lint.syntax.markdown_document import markdown_with
from harness_lint.syntax.shell import read_shell
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import same, strings
from tests.support import parser_laws

TEXTS = st.text("ab \"'\\\n#,[]{}=./é数", max_size=6)


def tables(scalars):
    values = st.recursive(
        scalars,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
        max_leaves=10,
    )
    return st.dictionaries(TEXTS, values, max_size=4)


JSON_TABLES = tables(st.none() | st.booleans() | st.integers(-99, 99) | TEXTS)


@given(JSON_TABLES, st.sampled_from([None, 1, "\t"]))
def test_json_agrees_with_the_standard_library(value, indent):
    document = STRICT_JSON.read(json.dumps(value, indent=indent))
    assert same(document.value, value)
    assert document.normalized() == json.dumps(value, indent=2, ensure_ascii=False) + "\n"
    for keys, text in strings(value):
        assert json.loads(document.value_span(keys).of(document.text)) == text


@given(JSON_TABLES, JSON_TABLES, st.sets(st.integers(0, 3)))
def test_patched_json_holds_the_new_value(old, added, dropped):
    text = json.dumps(old, indent=1).replace("\n", " // a, b\n") + " /* end */"
    new = {key: old[key] for index, key in enumerate(old) if index not in dropped} | added
    syntax = JSON_WITH_COMMENTS_AND_TRAILING_COMMAS
    patched = syntax.read(text).render(new)
    assert same(syntax.read(patched).value, new)
    assert patched.endswith("/* end */")


@given(tables(st.booleans() | st.integers(-99, 99) | st.datetimes() | TEXTS))
def test_toml_spans_hold_their_strings(value):
    document = TOML.read(tomlkit.dumps(value))
    for keys, text in strings(document.value):
        assert TOML.read(f"a = {document.value_span(keys).of(document.text)}").value["a"] == text


def test_toml_spans_in_every_style():
    text = "a . 'b' = 1979-05-27 07:32:00 # c\n[[t]]\n[[t]]\n[t.\"u\"]\n"
    text += "v = [ # ]\n{w = '''x'''' }, \"\"\"\\\"\"\"\"]\n"
    document = TOML.read(text)
    assert document.value_span(("a", "b")).of(text) == "1979-05-27 07:32:00"
    assert document.key_span(("t", 1, "u")).of(text) == '"u"'
    assert document.value_span(("t", 1, "u", "v", 0, "w")).of(text) == "'''x''''"
    assert document.value_span(("t", 1, "u", "v", 1)).of(text) == '"""\\""""'


@given(
    st.lists(st.text("ab1. :#'\"[-\t\x85é", max_size=6) | st.just("rue "), min_size=1, max_size=2),
    st.sampled_from(["t%s", "1%s", '"%s"', "'%s'"]),
)
def test_the_flat_reader_agrees_with_yaml(values, frame):
    parser_laws.frontmatter("".join(f"k{index}: {frame % value}\n" for index, value in enumerate(values)))


@pytest.mark.parametrize(
    "text",
    [
        '{ "a": [1, 2], "b": {} }\n',
        '{\n  "a": [{ "b": 1 }],\n\n  "c": [\n    [1, 2],\n    [3, 4]\n  ]\n}\n',
        '{\n  "a": ["' + "x" * 69 + '"]\n}\n',
        '{\n  "a": [\n    "' + "x" * 69 + '"\n  ],\n  "b": 1\n}\n',
        '{\n  "a": [\n    "' + "数" * 36 + '"\n  ]\n}\n',
        '{\n  "a": [\n    ' + "1000, " * 11 + "1000,\n    1000, 1000\n  ]\n}\n",
    ],
)
def test_prettiers_layout_is_a_fixed_point(text):
    assert prettier(text, STRICT_JSON.read(text).root) == text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("a 'b c'\"d\" e\\ f", [["a", "b cd", "e f"]]),
        ("a&&b|c; (d)", [["a"], ["b"], ["c"], ["d"]]),
        (
            '"$(git rev-parse "--x")"/a ${B:-c d}',
            [["git", "rev-parse", "--x"], ['$(git rev-parse "--x")/a', "${B:-c d}"]],
        ),
        ("a 2>&1 >b", [["a", "1", "b"]]),
        ("C:\\Users\\a \\\\b\\c", [["C:\\Users\\a", "\\\\b\\c"]]),
        ("a 'never closed", [["a", "'never", "closed"]]),
        ("a # b; c\nd", [["a"], ["d"]]),
        ("a <<EOF | b\nc; d\nEOF\ne", [["a", "EOF"], ["b"], ["EOF"], ["e"]]),
        ("a $B/c$D/e \\\n  f", [["a", "$B/c$D/e", "f"]]),
        ("数 '据 é' 𐀀", [["数", "据 é", "𐀀"]]),
    ],
)
def test_shell_words(line, words):
    assert [[word.text for word in command.words] for command in read_shell(line).commands] == words


@pytest.mark.parametrize(
    ("line", "programs"),
    [
        ("if A=1 <in env run now; then :; fi", [("run", ""), (":", "")]),
        ("case $a in b/c) d;; esac; e=(f/g); [[ h && i/j ]]", [("d", "")]),
        ("cd a && (cd b; c) && d", [("cd", ""), ("cd", "a"), ("c", "a/b"), ("d", "a")]),
        ('a "$(cd b; c)"; cd -; d', [("cd", ""), ("c", "b"), ("a", ""), ("cd", ""), ("d", "$OLDPWD")]),
    ],
)
def test_each_program_with_the_folder_that_it_runs_in(line, programs):
    commands = read_shell(line).commands
    assert [(each.program.text, each.folder) for each in commands if each.program] == programs


@pytest.mark.parametrize("piece", ["a|", ")", "<<a\n", "a=(", "$("])
def test_a_line_that_would_overtax_the_parser_loses_no_word(piece):
    parser_laws.shell_and_prose(piece * 3000 + " last")


MARKDOWN_SAMPLE = (
    "é **a_b** `c\nd` <!-- e -->\n\n- f [g](h.md)\n\n    i\n- j\n\n"
    "```\n"
    + "k\n\n" * 30
    + "```\n\n<!--\n"
    + "l\n" * 40
    + "--> m\n\n<div>\nn\n</div>\n\n"
    + "o " * 60
    + "\n\n    p\n"
)


@pytest.mark.parametrize("piece", [64, 77, 1000])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_markdown_is_read_alike_in_pieces_of_any_size(monkeypatch, piece, newline):
    monkeypatch.setattr(markdown, "_PIECE", piece)
    text = MARKDOWN_SAMPLE.replace("\n", newline)
    read = markdown.Markdown(text)
    kinds = {}
    for offset, letter in enumerate(text):
        if letter in "éabcefgjklmnop" and not text.startswith("md)", offset):
            kinds.setdefault(read.kind_at(offset).name, set()).add(letter)
    assert {kind: "".join(sorted(letters)) for kind, letters in kinds.items()} == {
        "TEXT": "abfgjmoé",
        "CODE_SPAN": "c",
        "COMMENT": "el",
        "CODE_BLOCK": "kp",
        "HTML": "n",
    }
    assert [(link.target, link.at.of(text)) for link in read.links] == [("h.md", "[g](h.md)")]


def test_a_table_added_among_dotted_keys_moves_no_other_key():
    value = {"a": {"b": 1, "c": {"d": 2}}, "z": 3}
    assert TOML.read(TOML.read("a.b = 1\nz = 3\n").render(value)).value == value


def test_frontmatter_is_written_whole_after_a_value_that_could_not_be():
    with pytest.raises(RepresenterError):
        markdown_with({"tools": ["Read", object()]}, "")
    assert markdown_with({"name": "a"}, "A.\n") == "---\nname: a\n---\nA.\n"
