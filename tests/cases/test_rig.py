import json

import pytest

from harness_lint.cli import fixes
from harness_lint.cli.commands import convert
from tests.cases import run
from tests.support.credentials import credential

CONTROL = {
    "id": "control",
    "intent": "an empty repository passes",
    "suite": "rig",
    "runner": "lint",
    "role": "control",
    "files": {},
    "expect": {"exit": 0},
}
NEGATIVE = CONTROL | {"id": "negative", "role": "negative"}
IMPORT = {"runner": "import", "from": "claude-code", "files": {".mcp.json": "", "CLAUDE.md": ""}}
EXPORT = IMPORT | {"runner": "export", "files": {"CLAUDE.md": "a"}}
CONVERT = EXPORT | {"runner": "convert", "to": "gemini"}


def run_rig(tmp_path, cases, *flags, folder="behaviour"):
    dataset = tmp_path / "datasets" / folder / "cases.jsonl"
    dataset.parent.mkdir(parents=True)
    dataset.write_text("".join(json.dumps(case) + "\n" for case in cases))
    return run.main(
        ["--datasets", str(tmp_path / "datasets"), "--output", str(tmp_path / "report.html"), *flags]
    )


@pytest.mark.parametrize("case", run.load_cases(run.HERE / "datasets"), ids=lambda case: case["id"])
def test_the_case_passes(case):
    assert run.run_case(case)["problems"] == []


@pytest.mark.parametrize(
    "change",
    [
        {"expect": {"exit": 1}},
        {"expect": {"findings": [{"code": "SECRET_LITERAL"}]}},
        {"expect": {"findings": []}, "files": {".mcp.json": "{"}},
        {"expect": {"roundtrip": {"CLAUDE.md": "lossy"}}, "files": {"CLAUDE.md": ""}},
        {"expect": {"summary": {"errors": 1}}},
        {"expect": {"files_after": {"CLAUDE.md": "a"}}, "files": {"CLAUDE.md": ""}},
        {"expect": {"output_contains": ["absent"]}},
        {"expect": {"output_excludes": ["findings"]}},
        {"expect": {"output_in_order": ["summary", "findings"]}},
        {"expect": {"files_hold": {"CLAUDE.md": ["a"]}}, "files": {"CLAUDE.md": ""}},
        {"expect": {"files_hold": {"CLAUDE.md": None}}, "files": {"CLAUDE.md": ""}},
        {"expect": {"files_hold": {"CLAUDE.md": []}}},
        {"expect": {"manifests": []}} | IMPORT,
        {"expect": {"manifests": [{"name": None}]}} | IMPORT,
        {"expect": {"warnings": ["EMPTY_CONFIG", "EMPTY_CONFIG"]}} | IMPORT,
        {"expect": {"no_warnings": ["EMPTY_CONFIG"]}} | IMPORT,
        {"expect": {"exported": {"CLAUDE.md": None}}} | EXPORT,
        {"expect": {"exported_contains": {"CLAUDE.md": ["b"]}}} | EXPORT,
        {"expect": {"written": {}}} | CONVERT,
        {"expect": {"written": {"GEMINI.md": "b"}}} | CONVERT,
    ],
    ids=lambda change: next(iter(change["expect"])),
)
def test_each_assertion_can_fail(tmp_path, change):
    controls = [CONTROL, *(CONTROL | each | {"id": each["runner"]} for each in (IMPORT, EXPORT, CONVERT))]
    assert run_rig(tmp_path, [*controls, NEGATIVE | change], "--strict") == 1


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda content: content.replace(b"1", b"2"), "changed line 1"),
        (lambda content: content.replace(b"1", b'1, "b": 2'), "added to"),
        (lambda content: content.replace(b"}", b""), "does not parse"),
        (lambda content: content.replace(b"\n", b"\r\n"), "line endings"),
        (lambda content: content + b" ", "do not converge"),
    ],
)
def test_a_bad_fix_fails_a_case_that_asks_for_none(tmp_path, capsys, monkeypatch, damage, complaint):
    monkeypatch.setattr(
        fixes, "write_file", lambda root, path, new, was: (root / path).write_bytes(damage(new))
    )
    case = NEGATIVE | {"files": {".mcp.json": '{"a":1}'}, "expect": {"exit": 1}}
    assert run_rig(tmp_path, [CONTROL, case], "--strict") == 1
    assert complaint in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("/home/mlopez/a", "has the finding"),
        (credential("github"), "holds the github secret"),
        (None, "second"),
    ],
    ids=["finding", "secret", "unwritten"],
)
def test_a_bad_conversion_fails_a_case_that_asks_for_nothing(
    tmp_path, capsys, monkeypatch, content, complaint
):
    def write_files(root, changes):
        if content:
            (root / "GEMINI.md").write_text(content)

    monkeypatch.setattr(convert, "write_files", write_files)
    assert run_rig(tmp_path, [CONTROL | CONVERT | {"intent": "{{secret:github}}"}]) == 2
    assert complaint in capsys.readouterr().out


def test_an_unmet_assertion_passes_without_strict(tmp_path, capsys):
    assert run_rig(tmp_path, [CONTROL, NEGATIVE | {"expect": {"exit": 1}}]) == 0
    assert "1 passed, 1 failed" in capsys.readouterr().out


def test_a_failed_control_exits_2(tmp_path):
    assert run_rig(tmp_path, [CONTROL | {"expect": {"exit": 1}}]) == 2


@pytest.mark.parametrize(
    ("case", "complaint"),
    [
        (NEGATIVE | {"expect": {"exits": 0}}, "no assertion exits"),
        (NEGATIVE | {"expect": {}}, "has no assertion"),
        (NEGATIVE | {"expect": {"output_contains": []}}, "cannot fail"),
        (NEGATIVE | {"expect": {"manifests": []}}, "lint has no assertion manifests"),
        (NEGATIVE | {"id": "control"}, "repeated"),
        (NEGATIVE | {"intent": ""}, "`intent` is missing"),
        (NEGATIVE | {"role": "positive"}, "`role`"),
        (NEGATIVE | {"argz": []}, "`argz`"),
        (NEGATIVE | {"runner": "command"}, "command has no control"),
        (NEGATIVE | {"source": "tracker#12"}, "`source`"),
        (NEGATIVE | {"files": {"a": "{{secret:unheard-of}}"}}, "unheard-of"),
        ([], "JSON object"),
    ],
)
def test_invalid_data_exits_2(tmp_path, capsys, case, complaint):
    assert run_rig(tmp_path, [CONTROL, case]) == 2
    assert complaint in capsys.readouterr().err


def test_a_folder_named_after_a_harness_is_refused(tmp_path):
    assert run_rig(tmp_path, [CONTROL], folder="codex") == 2


def test_a_printed_secret_fails_its_case_and_stays_out_of_the_report(tmp_path):
    # A description keeps a password that stands in no credential's place.
    files = {".claude/commands/a.md": "---\ndescription: {{secret:made-up}}\n---\n"}
    cases = [CONTROL | IMPORT, NEGATIVE | IMPORT | {"files": files, "diagnosis": credential("github")}]
    assert run_rig(tmp_path, cases, "--strict") == 1
    report = (tmp_path / "report.html").read_text()
    assert "the output holds the made-up secret" in report
    assert credential("made-up") not in report
    assert credential("github") not in report
