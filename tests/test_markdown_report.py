import html
import json
import re
from dataclasses import replace

import cmarkgfm
from hypothesis import given
from hypothesis import strategies as st

from harness_lint.cli import jobs
from harness_lint.engine.lint import Linter
from harness_lint.engine.result import CheckedFile, Finding, Result
from harness_lint.engine.rule import Severity
from harness_lint.project.round_trip import RoundTripState
from harness_lint.reports.markdown_report import render_markdown
from harness_lint.reports.markdown_text import escape
from harness_lint.syntax.text import Position
from harness_lint_rules import RULES
from tests.support.projects import demonstrations, harness_lint, write_project

HOME = "/home/mlopez/shop"
MARKUP = "\\`*_[]<|~&↵\n()!#->;:= au0"
TEXT = st.text(st.sampled_from(MARKUP) | st.characters() | st.sampled_from("\r\t\x1b\u202e\ud800"))


def decode(text):
    def character(match):
        return chr(int(match[1], 16)) if match[1] else match[2] or "\n"

    return re.sub(r"\\u([0-9a-f]{4})|\\(.)|↵", character, text)


def rows_of(report):
    """Each row's cells, split as GitHub does: at a bar with no backslash before it."""
    rows = [line for line in report.split("\n") if re.match(r"\| \d", line)]
    return [[cell[1:-1] for cell in re.split(r"(?<!\\)\|", row)[1:-1]] for row in rows]


def report_on(folder, files):
    return harness_lint(write_project(folder, files), "--format", "markdown").stdout


def result_with(text):
    start = Position(1, 1)
    finding = Finding(
        "ABSOLUTE_PATH", Severity.WARNING, text, start, start, text, text, (), "", None, primitive=0
    )
    return Result([CheckedFile(text, (), RoundTripState.IDENTICAL, 1, [finding], lambda: [(text,)])], RULES)


def test_what_is_escaped():
    assert escape("\\`*_[]<|~& a↵b\nc\x1b") == r"\\\`\*\_\[\]\<\|\~\& a\↵b↵c\u001b"


@given(TEXT.filter(bool))
def test_any_text_stays_in_its_cell_and_decodes_back(text):
    [cells] = rows_of(render_markdown(result_with(text)))
    assert len(cells) == 5
    assert decode(cells[1]) == text


@given(st.text(MARKUP.replace("↵", ""), min_size=1))
def test_github_renders_text_as_text(text):
    page = cmarkgfm.github_flavored_markdown_to_html(render_markdown(result_with(text)))
    _, original, *others = re.findall(r"<td[^>]*>(.*?)</td>", page)
    assert len(others) == 3
    assert "<" not in original
    assert html.unescape(original) == text.replace("\n", "↵").strip()


def test_rows_are_in_document_order_and_a_hook_holds_its_event(tmp_path):
    hooks = {"Stop": [{"matcher": "m", "hooks": [{"command": "a"}, {"command": "b"}]}]}
    settings = json.dumps({"mcpServers": {"s": {"command": "s"}}, "hooks": hooks}) + " // why"
    rows = rows_of(report_on(tmp_path, {".gemini/settings.json": settings}))
    assert [(row[0], row[1], "HOOK_EVENT_UNMAPPED" in row[3]) for row in rows] == [
        ("1", '"s": {"command": "s"}', False),
        ("2", '"Stop" *…* "matcher": "m" *…* {"command": "a"}', True),
        ("3", '"Stop" *…* "matcher": "m" *…* {"command": "b"}', False),
    ]


def test_a_table_in_two_places_is_one_row(tmp_path):
    toml = f'[mcp_servers.a]\ncommand = "a"\n[features]\nb = true\n[mcp_servers.a.env]\nC = "{HOME}"\n'
    [row] = rows_of(report_on(tmp_path, {".codex/config.toml": toml}))
    assert decode(row[1]) == f'[mcp_servers.a]\ncommand = "a" *…* [mcp_servers.a.env]\nC = "{HOME}"'
    assert "ABSOLUTE_PATH" in row[3]


def test_a_long_original_is_cut_around_its_findings(tmp_path):
    filler = "Words.\n" * 2000
    [row] = rows_of(report_on(tmp_path, {"AGENTS.md": f"{filler}See {HOME}.\n{filler}"}))
    assert re.fullmatch(rf" \*…\* (Words\.↵)+See {HOME}\.↵(Words\.↵)+ \*…\* ", row[1])


def test_line_endings_make_no_difference(tmp_path):
    text = f"# Shop\n\nSee {HOME}.\n"
    windows = report_on(tmp_path / "windows", {"AGENTS.md": "\ufeff" + text.replace("\n", "\r\n")})
    assert windows == report_on(tmp_path / "plain", {"AGENTS.md": text})


def test_the_order_of_the_input_makes_no_difference(tmp_path):
    [job] = jobs.jobs_for([str(write_project(tmp_path, demonstrations()))])
    result = Linter(job).result()
    files = [file._replace(findings=file.findings[::-1]) for file in reversed(result.files)]
    assert render_markdown(replace(result, files=files, rules=RULES[::-1])) == render_markdown(result)


def test_500_rows_of_the_widest_text_stay_under_8_mib(tmp_path):
    text = "\x01" * 9000 + f" {HOME} " + "\x01" * 9000
    report = report_on(tmp_path, {f".claude/rules/{number}.md": text for number in range(500)})
    assert len(rows_of(report)) == 500
    assert len(report.encode()) < 8 << 20


def test_a_report_is_cut_between_lines_and_says_so():
    result = Result(result_with("é" * 50).files * 100, RULES)
    whole, cut = render_markdown(result), render_markdown(result, max_bytes=5000)
    kept, notice = cut.rsplit("\n\n", 1)
    assert 4000 < len(cut.encode()) <= 5000
    assert whole.startswith(kept + "\n")
    assert "cut here" in notice
    assert render_markdown(result, max_bytes=len(whole.encode())) == whole
