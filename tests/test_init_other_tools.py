"""`init` in a repository that uses GitLab, husky, lefthook or prek."""

import os
import subprocess
import sys

import pytest
import tomli
from ruamel.yaml import YAML

from tests.support.projects import COMMIT, URL, git, harness_lint, posix_only, snapshot, write_project

GITLAB, WORKFLOW, HOOKS = ".gitlab-ci.yml", ".github/workflows/harness-lint.yml", ".pre-commit-config.yaml"
HUSKY = ".husky/pre-commit"
BUILD = "build:  # why\n  script: !reference [.a, script]\n"


@pytest.mark.parametrize(
    ("before", "stage"),
    [
        (BUILD, "test"),
        (f"stages: [build, test]\n{BUILD}"[:-1], "test"),
        ("stages: [build, lint, test]\n", "lint"),
        ("stages: [check, ship]\n", "check"),
        ("include: more.yml\n", ".pre"),
        ("spec:\n  inputs: {}\n---\nstages: [check]\n", "check"),
    ],
)
def test_gitlab_gets_a_job_in_a_stage_that_exists(init, before, stage):
    files = init({GITLAB: before})
    *_, pipeline = YAML().load_all(files[GITLAB])
    assert (files[GITLAB].startswith(before), pipeline["harness-lint"]["stage"]) == (True, stage)
    assert WORKFLOW not in files


@pytest.mark.parametrize(
    ("url", "installed"), [(URL, URL), ("git@git.example.com:a/b.git", "ssh://git@git.example.com/a/b.git")]
)
def test_a_remote_on_gitlab_gets_a_valid_pipeline(tmp_path, url, installed):
    git(write_project(tmp_path, {}), "remote", "add", "origin", "git@gitlab.example.com:shop/shop.git")
    harness_lint(tmp_path, "init", "--repo", url, "--rev", COMMIT)
    assert sorted(snapshot(tmp_path)) == [GITLAB, HOOKS]
    assert f"pip install git+{installed}@{COMMIT}\n" in (tmp_path / GITLAB).read_text()
    check = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.gitlab-ci", GITLAB]
    assert subprocess.run(check, cwd=tmp_path, check=False).returncode == 0


def test_a_repository_with_both_kinds_of_ci_gets_both(init):
    files = init({GITLAB: BUILD, ".github/workflows/ci.yml": "on: push\n"})
    assert (WORKFLOW in files, "harness-lint:" in files[GITLAB]) == (True, True)


@pytest.mark.parametrize(
    ("header", "rest"),
    [
        ("", "exec npx lint-staged\n"),
        ("", "# harness-lint comes later\nnpm test"),
        ('#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n\n', "npm test\nexit 0\n"),
    ],
)
def test_husky_gets_one_line_before_its_commands(init, header, rest):
    files = init({HUSKY: header + rest})
    [line] = files[HUSKY].removeprefix(header).removesuffix(rest).splitlines()
    assert ("--staged-changes" in line, HOOKS in files, "npx husky" in files["output"]) == (True, False, True)


@posix_only
def test_huskys_new_script_lets_a_teammate_without_harness_lint_commit(init, tmp_path):
    init({"package.json": '{"devDependencies": {"husky": "9"}}'})
    done = subprocess.run(
        [tmp_path / "shop" / HUSKY], env={"PATH": os.devnull}, capture_output=True, check=False
    )
    assert (done.returncode, b"not installed" in done.stdout) == (0, True)


def test_husky_may_hand_over_to_pre_commit(init):
    files = init({HUSKY: "pre-commit run\n"})
    assert (files[HUSKY], HOOKS in files) == ("pre-commit run\n", True)


@pytest.mark.parametrize(
    ("path", "before"),
    [
        ("lefthook.yml", "# EXAMPLE\n# pre-commit:\n"),
        ("lefthook.yml", "pre-push:\n  commands:\n    a:\n      run: a\n"),
        ("lefthook.yaml", "pre-commit:  # why\r\n    jobs:\r\n        - run: a\r\n"),
        (".lefthook.yml", "pre-commit:\n  commands:\n    # why\n    a:\n      run: a\ncolors: false\n"),
        (".config/lefthook.yml", "pre-commit:\n  commands:\n"),
        ("lefthook.toml", '# why\n[pre-commit.commands.a]\nrun = "a"\n'),
        ("lefthook.json", '{\n  "colors": false\n}\n'),
    ],
)
def test_lefthook_gets_a_command(init, path, before):
    files = init({path: before})
    config = tomli.loads(files[path]) if path.endswith("toml") else YAML().load(files[path])
    assert "--staged-changes" in config["pre-commit"]["commands"]["harness-lint"]["run"]
    assert (all(line in files[path] for line in before.splitlines()), HOOKS in files) == (True, False)


def test_preks_own_config_gets_the_hook(init):
    files = init({"prek.toml": '# why\n[[repos]]\nrepo = "builtin"\nhooks = [{ id = "a" }]\n'})
    *_, ours = tomli.loads(files["prek.toml"])["repos"]
    assert ours == {"repo": URL, "rev": COMMIT, "hooks": [{"id": "harness-lint-commit"}]}
    assert (files["prek.toml"].startswith("# why"), HOOKS in files) == (True, False)


@pytest.mark.parametrize(
    "files",
    [
        {GITLAB: "a: [\n"},
        {GITLAB: "- a\n"},
        {"lefthook.yml": "pre-commit: {parallel: true}\n"},
        {"lefthook.toml": "pre-commit = 1\n"},
    ],
)
def test_a_file_that_cannot_be_added_to_is_named_and_nothing_is_written(tmp_path, files):
    before = snapshot(write_project(tmp_path, files))
    run = harness_lint(tmp_path, "init", "--repo", URL)
    assert (run.status, next(iter(files)) in run.stderr, snapshot(tmp_path)) == (2, True, before)
