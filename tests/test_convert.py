"""What the cases cannot show: every pair of harnesses, random input, modes, and a write that fails."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness_lint import InvalidInputError, convert, export_to, import_from
from harness_lint.tree import writing
from tests.support.credentials import credential
from tests.support.projects import fixture_files, harness_lint, snapshot, write_fixture, write_project
from tests.support.trees import CONFIGS, as_json
from tests.support.two_harnesses import PAIRS, files_of_both

SKILL = {".claude/skills/a/SKILL.md": "---\nname: a\ndescription: A\n---\n"}
TO_CODEX = ("convert", "--from", "claude-code", "--to", "codex", "--write")


@pytest.mark.parametrize(("source", "target"), PAIRS)
def test_every_pair_gives_a_clean_project_and_then_nothing(tmp_path, source, target):
    write_fixture(tmp_path, f"{source}/clean")
    arguments = ("convert", "--from", source, "--to", target, "--write")
    assert harness_lint(tmp_path, *arguments).status == 0
    report = harness_lint(tmp_path, "--format", "json").json
    # Cursor's read-only agent gets a sandbox that Codex may not enforce.
    expected = [("UNSAFE_SETTING", "info")] if (source, target) == ("cursor", "codex") else []
    assert [(each["code"], each["severity"]) for each in report["findings"]] == expected
    assert import_from(target, {path: each[1] for path, each in snapshot(tmp_path).items()}).manifests
    assert harness_lint(tmp_path, *arguments).stdout == ""


@pytest.mark.parametrize(("source", "target"), PAIRS)
def test_every_primitive_has_one_fate_and_every_loss_a_reason(source, target):
    files = fixture_files(f"{source}/clean")
    outcomes = convert(source, target, files).outcomes
    manifests, warnings = import_from(source, files)
    skipped = [each.path for each in warnings if each.code == "HOOK_ENTRY_SKIPPED"]
    assert sorted(each.path for each in outcomes) == sorted(
        [each.files[0].path for each in manifests] + skipped
    )
    assert all(each.notes for each in outcomes if each.fate == "lost")
    assert "carried" in {each.fate for each in outcomes}


@pytest.mark.parametrize(("source", "target"), PAIRS)
def test_a_server_comes_back_as_it_was(source, target):
    server = {"command": "a", "args": ["b"], "env": {"K": "${K}"}}
    start = {".gemini/settings.json": as_json({"mcpServers": {"a": server}}).encode()}
    files = start if source == "gemini" else convert("gemini", source, start).files
    there = convert(source, target, files).files or files  # two harnesses may share the file
    assert (convert(target, source, there).files or there) == files


@settings(max_examples=100)
@given(CONFIGS, CONFIGS, st.sampled_from(PAIRS))
def test_any_config_converts_once_and_leaks_nothing(config, other, pair):
    source, target = pair
    files = files_of_both(source, config, target, other)
    conversion = convert(source, target, files)
    assert credential("github") not in repr(conversion)
    assert convert(source, target, files | conversion.files).files == {}
    assert credential("github") not in repr(export_to(target, import_from(source, files).manifests, files))


def test_a_target_that_cannot_be_read_is_an_error():
    with pytest.raises(InvalidInputError, match=r"\.cursor/mcp\.json:1 cannot be read"):
        convert(
            "claude-code",
            "cursor",
            {".mcp.json": '{"mcpServers": {"a": {"command": "a"}}}', ".cursor/mcp.json": "{"},
        )


def test_a_harness_is_not_converted_to_itself():
    with pytest.raises(ValueError, match="same harness"):
        convert("codex", "codex", {})


def test_instructions_that_the_target_cuts_off_are_named():
    [outcome] = convert("claude-code", "codex", {"CLAUDE.md": "word " * 7000}).outcomes
    assert ["32,768" in note for note in outcome.notes] == [True]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_copied_script_can_still_be_run(tmp_path):
    write_project(tmp_path, SKILL | {".claude/skills/a/run.sh": {"text": "true\n", "executable": True}})
    harness_lint(tmp_path, *TO_CODEX)
    copies = tmp_path / ".agents/skills/a"
    assert [bool((copies / name).stat().st_mode & 0o100) for name in ("run.sh", "SKILL.md")] == [True, False]


@pytest.mark.parametrize(("megabytes", "is_copied"), [(2, True), (33, False)])
def test_a_large_supporting_file_is_not_shown_and_past_the_limit_not_copied(tmp_path, megabytes, is_copied):
    write_project(tmp_path, SKILL)
    (tmp_path / ".claude/skills/a/data.csv").write_bytes(b"1,2\n" * (megabytes << 18))
    run = harness_lint(tmp_path, *TO_CODEX)
    assert (run.status, len(run.stdout) < 1000, (tmp_path / ".agents").exists()) == (0, True, is_copied)
    assert ("32 MiB" in run.stderr) != is_copied


def test_a_write_that_fails_on_the_last_file_leaves_no_trace(tmp_path, monkeypatch):
    files = SKILL | {
        "CLAUDE.md": "A\n",
        ".mcp.json": '{"mcpServers": {"a": {"command": "a"}}}',
        ".codex/config.toml": "",
    }
    write_project(tmp_path, files)
    before, synced = snapshot(tmp_path), []

    def fsync(descriptor):
        synced.append(descriptor)
        if len(synced) == 3:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(writing.os, "fsync", fsync)
    run = harness_lint(tmp_path, *TO_CODEX)
    assert (run.status, run.stdout) == (2, "")
    assert "cannot write AGENTS.md, so no file was changed: No space left" in run.stderr
    assert snapshot(tmp_path) == before
    assert not (tmp_path / ".agents").exists()


def test_the_agent_hook_is_not_copied_since_it_names_its_harness(tmp_path):
    harness_lint(write_project(tmp_path, {"CLAUDE.md": "A.\n"}), "init", "--agent-hook")
    run = harness_lint(tmp_path, *TO_CODEX)
    assert ("init --agent-hook" in run.stderr, (tmp_path / ".codex").exists()) == (True, False)
