"""How fixes are checked and written. What each fix does is in the cases."""

import errno
import json
import os
import subprocess
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness_lint.cli import fixes, jobs
from harness_lint.engine.lint import Linter
from harness_lint.engine.rule import Context, Fix, Problem, Safety, Severity, rule
from harness_lint.syntax.changes import TextChange
from harness_lint.syntax.shell_edits import with_expansion
from harness_lint.syntax.text import Span, splice
from harness_lint_rules.portability.absolute_path import absolute_path
from tests.support.credentials import credential
from tests.support.projects import demonstrations, git, harness_lint, snapshot, write_project

UNTIDY, TIDY = '{"_a":1}', '{\n  "_a": 1\n}\n'
FILES = {".cursor/mcp.json": UNTIDY, ".mcp.json": UNTIDY}
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")


def texts(root):
    return {path: content.decode() for path, (_, content) in snapshot(root).items()}


def assert_only_the_other_is_fixed(root, reason, kept=UNTIDY):
    run = harness_lint(root, "--fix", "--format", "json")
    assert run.status == 2
    assert f"cannot write .cursor/mcp.json, so it is unchanged: {reason}" in run.stderr
    assert "Fixed .cursor" not in run.stderr
    assert [finding["path"] for finding in run.json["findings"]] == [".cursor/mcp.json"]
    assert texts(root) == {".cursor/mcp.json": kept, ".mcp.json": TIDY}


def before_the_first(monkeypatch, owner, name, event):
    original, events = getattr(owner, name), [event]

    def patched(*arguments, **keywords):
        while events:
            events.pop()()
        return original(*arguments, **keywords)

    monkeypatch.setattr(owner, name, patched)


def raising(error):
    def event():
        raise error

    return event


def test_a_read_only_file(tmp_path):
    (write_project(tmp_path, FILES) / ".cursor/mcp.json").chmod(0o444)
    assert_only_the_other_is_fixed(tmp_path, "it is read-only")


def test_a_full_disk(tmp_path, monkeypatch):
    write_project(tmp_path, FILES)
    before_the_first(monkeypatch, os, "fsync", raising(OSError(errno.ENOSPC, "No space left on device")))
    assert_only_the_other_is_fixed(tmp_path, "No space left on device")


def test_a_file_that_changed_meanwhile(tmp_path, monkeypatch):
    path = write_project(tmp_path, FILES) / ".cursor/mcp.json"
    before_the_first(monkeypatch, fixes, "write_file", lambda: path.write_text('{"_a":2}'))
    assert_only_the_other_is_fixed(tmp_path, "it changed while", kept='{"_a":2}')


def test_a_hard_link(tmp_path):
    os.link(write_project(tmp_path / "shop", FILES) / ".cursor/mcp.json", tmp_path / "twin")
    assert_only_the_other_is_fixed(tmp_path / "shop", "it has hard links")


def test_an_interrupt_leaves_no_draft(tmp_path, monkeypatch):
    write_project(tmp_path, FILES)
    before_the_first(monkeypatch, os, "fsync", raising(KeyboardInterrupt()))
    assert harness_lint(tmp_path, "--fix").status == 130
    assert texts(tmp_path) == FILES


def test_the_mode_stays(tmp_path):
    path = write_project(tmp_path, FILES) / ".mcp.json"
    path.chmod(0o751)
    harness_lint(tmp_path, "--fix")
    assert (path.read_text(), path.stat().st_mode & 0o777) == (TIDY, 0o751)


def with_a_rule_that_edits(monkeypatch, span, text):
    def check(file, context):
        yield Problem(span, "", "", fix=Fix(TextChange([(span, text)])))

    monkeypatch.setattr(jobs, "RULES", [rule("BROKEN", Severity.ERROR, fixes=Safety.SAFE)(check)])


@pytest.mark.parametrize(
    ("span", "text"),
    [(Span(5, 6), "true"), (Span(6, 7), ""), (Span(7, 13), ""), (Span(1, 1), '"a":0,')],
    ids=["another value", "no parse", "a lost comment", "a duplicate"],
)
def test_a_fix_that_changes_more_is_refused(tmp_path, monkeypatch, span, text):
    with_a_rule_that_edits(monkeypatch, span, text)
    files = {".cursor/mcp.json": UNTIDY + "// why"}
    assert "Left BROKEN in .cursor/mcp.json" in harness_lint(write_project(tmp_path, files), "--fix").stderr
    assert texts(tmp_path) == files


def test_a_fix_that_never_ends_is_not_written(tmp_path, monkeypatch):
    with_a_rule_that_edits(monkeypatch, Span(0, 0), " ")
    run = harness_lint(write_project(tmp_path, FILES), "--fix")
    assert (run.status, "never end" in run.stderr, texts(tmp_path)) == (2, True, FILES)


def test_a_path_in_this_very_checkout_is_fixable_though_git_lacks_it(tmp_path):
    root = "/home/mlopez/shop"
    servers = {"a": {"command": f"{root}/dist/a"}, "b": {"command": "b", "args": [root, f"{root}2"]}}
    [job] = jobs.jobs_for([str(write_project(tmp_path, {".mcp.json": json.dumps({"mcpServers": servers})}))])
    [examined] = Linter(job).file_results
    problems = absolute_path.check(examined.file, Context(job.config, root, (), project=None))
    assert [problem.fix and problem.fix.change.text for problem in problems] == ["./dist/a", ".", None]


def test_a_diff_without_secrets_is_the_patch_that_fix_applies(tmp_path):
    files = {".mcp.json": UNTIDY, ".cursor/mcp.json": '{\r\n\t"a": 1\r\n}\r\n'}
    patched, fixed = (write_project(tmp_path / name, files) for name in ("patched", "fixed"))
    (tmp_path / "patch").write_bytes(harness_lint(patched, "--diff").stdout.encode())
    git(patched, "apply", "../patch")
    harness_lint(fixed, "--fix")
    assert texts(patched) == texts(fixed) != files


def test_one_run_makes_every_fix(tmp_path):
    write_project(tmp_path, demonstrations())
    report = harness_lint(tmp_path, "--fix", "--unsafe-fixes", "--format", "json").json
    assert [each["code"] for each in report["findings"] if each["fixable"]] == []
    assert not any(credential("github") in text for text in texts(tmp_path).values())


@given(st.lists(st.sampled_from(["'", '"', " ", "a", "\\ ", "\\'"]), max_size=5), st.sampled_from(["", "/b"]))
def test_an_expansion_gives_the_shell_the_same_word(before, tail):
    opening = "".join(before)
    for closing in ("", "'", '"'):
        line = f"printf %s {opening}VALUE{tail}{closing}"
        if (wanted := run_shell(line)) is not None:
            start = line.index("VALUE")
            edit = with_expansion(line, Span(start, start + len("VALUE" + tail)), '"$NAME"', tail)
            assert run_shell(splice(line, [edit])) == wanted


def run_shell(line):
    done = subprocess.run(["/bin/sh", "-c", line], env={"NAME": "VALUE"}, capture_output=True, check=False)
    return None if done.returncode else done.stdout


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_refused_fixes_do_not_hold_up_the_others(tmp_path, monkeypatch, newline):
    def server(number, entry):
        return f'[mcp_servers.a{number}]\ncommand = "a"\n{entry}\n'.replace("\n", newline)

    def with_a_secret(number):
        comment = " # mine" * (number % 2)
        return server(
            number, f'[mcp_servers.a{number}.env]\nTOKEN_{number} = "{credential("github")}"{comment}'
        )

    lints = mock.create_autospec(Linter.check_as, side_effect=Linter.check_as)
    monkeypatch.setattr(Linter, "check_as", lints)
    write_project(tmp_path, {".codex/config.toml": newline.join(map(with_a_secret, range(40)))})
    run = harness_lint(tmp_path, "--fix", "--unsafe-fixes")
    wanted = (with_a_secret(n) if n % 2 else server(n, f'env_vars = ["TOKEN_{n}"]') for n in range(40))
    assert (tmp_path / ".codex/config.toml").read_bytes().decode() == newline.join(wanted)
    assert ("Left SECRET_LITERAL (20)" in run.stderr, lints.call_count) == (True, 1)
