"""The Action, with the environment that a runner would give it. docs/development.md tells how to use act."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import tomli

from tests.support.projects import (
    CHECKOUT,
    harness_lint,
    isolated_environment,
    posix_only,
    snapshot,
    write_fixture,
    write_project,
)
from tests.support.rule_package import CONFIG, PACKAGE, SERVERS
from tests.support.runner import ACTION, STEP, Runner

HOME_PATH = "See /home/mlopez/shop.\n"
PROJECT = {"AGENTS.md": "# Shop\n", "my app/CLAUDE.md": HOME_PATH, "api/GEMINI.md": "{{secret:github}}\n"}


@pytest.fixture
def runner(tmp_path):
    return Runner(tmp_path, write_project(tmp_path / "workspace", PROJECT))


def annotated(log):
    return re.findall(r"^::\w+ .*?file=([^,]+)", log, re.MULTILINE)


def test_with_no_inputs_it_lints_the_checkout(runner):
    run = runner.run()
    assert (run.status, annotated(run.stdout)) == (1, ["api/GEMINI.md", "my app/CLAUDE.md"])
    assert runner.outputs == {"errors": "1", "warnings": "1", "infos": "0"}
    assert runner.summary == harness_lint(runner.workspace, "--format", "markdown").stdout


@pytest.mark.parametrize(
    ("inputs", "status", "paths"),
    [
        ({"paths": "AGENTS.md"}, 0, []),
        ({"paths": "my app\n\n  AGENTS.md\n"}, 1, ["my app/CLAUDE.md"]),
        ({"paths": "AGENTS.md 'my app'"}, 1, ["my app/CLAUDE.md"]),
        ({"working_directory": "my app"}, 1, ["my app/CLAUDE.md"]),
        ({"working_directory": "my app", "fail_on": "error"}, 0, ["my app/CLAUDE.md"]),
        ({"select": "SECRET_LITERAL, DUPLICATE_KEY"}, 1, ["api/GEMINI.md"]),
        ({"ignore": "SECRET_LITERAL\nABSOLUTE_PATH"}, 0, []),
    ],
)
def test_inputs(runner, inputs, status, paths):
    run = runner.run(**inputs)
    assert (run.status, annotated(run.stdout)) == (status, paths)


def test_a_path_may_hold_one_quote(runner):
    write_project(runner.workspace, {"mo's app/AGENTS.md": HOME_PATH})
    assert annotated(runner.run(paths="mo's app").stdout) == ["mo's app/AGENTS.md"]


@pytest.mark.parametrize(
    "name", sorted(ACTION["inputs"].keys() - {"sarif-file", "token", "additional-dependencies"})
)
def test_a_wrong_input_is_one_line_that_starts_no_command(runner, name):
    run = runner.run(**{name: "--fix $(a) ##[b]\n::c"})
    assert (run.status, run.stdout, len(run.stderr.splitlines()), "##[" in run.stderr) == (2, "", 1, False)


def test_a_companys_rules_are_enforced(runner):
    write_project(runner.workspace, {"../company.toml": 'rules = ["ABSOLUTE_PATH"]\n'}, use_git=False)
    run = runner.run(enforce="../company.toml", ignore="ABSOLUTE_PATH SECRET_LITERAL", fail_on="error")
    assert (run.status, annotated(run.stdout)) == (1, ["my app/CLAUDE.md"])


def test_every_declared_output_is_set(runner):
    runner.run(sarif_file="out/a\nerrors=0")
    assert runner.outputs.keys() == ACTION["outputs"].keys()
    assert len(json.loads(Path(runner.outputs["sarif-file"]).read_bytes())["runs"][0]["results"]) == 2


def test_the_summary_fits_its_limit(runner):
    write_project(runner.workspace, {f".claude/rules/{n}.md": HOME_PATH + "*" * 1900 for n in range(300)})
    runner.run()
    assert len(runner.summary.encode()) <= 1 << 20
    assert "cut here" in runner.summary.splitlines()[-1]


def run_the_step(runner, action, inputs):
    """The repository has a module in the way of each that the step uses, and is on the job's PYTHONPATH."""
    trap = "raise SystemExit('imported')"
    write_project(
        runner.workspace, {f"{name}.py": trap for name in ("venv", "pip", "ensurepip", "click", "json")}
    )
    variables = {"GITHUB_ACTION_PATH": str(action), "PYTHONPATH": "."}
    environment = isolated_environment() | runner.environment(inputs) | variables
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = ["bash", "-c", STEP["run"]]
    return subprocess.run(command, cwd=runner.workspace, env=environment, capture_output=True, text=True)


@pytest.mark.install
@posix_only
def test_the_step_installs_itself_and_runs_no_code_of_the_repository(runner, published):
    # Each of these needs another of the locked packages.
    write_fixture(runner.workspace, "claude-code/clean")
    write_project(runner.workspace, {".harness-lint.toml": 'exclude = ["api"]'})
    before = snapshot(published)
    done = run_the_step(runner, published, {"sarif-file": "$(touch a) `touch a`"})
    assert (done.returncode, annotated(done.stdout)) == (1, ["my app/CLAUDE.md"]), done.stderr
    assert (runner.workspace / "$(touch a) `touch a`").is_file()
    assert not (runner.workspace / "a").exists()
    assert snapshot(published) == before


@pytest.mark.install
@posix_only
def test_the_step_installs_a_package_of_rules(runner, published):
    write_project(runner.workspace, SERVERS | CONFIG)
    package = write_project(runner.workspace.parent / "shop rules", PACKAGE)
    inputs = {"paths": "my app\n.mcp.json", "additional-dependencies": f"\n{package}\n"}
    done = run_the_step(runner, published, inputs)
    assert (done.returncode, annotated(done.stdout)) == (1, [".mcp.json", "my app/CLAUDE.md"]), done.stderr


@pytest.mark.install
@posix_only
def test_the_step_refuses_a_package_with_another_hash(runner, published, tmp_path):
    action = shutil.copytree(published, tmp_path / "action")
    lock = action / "requirements/action.lock"
    lock.write_text(re.sub("sha256:.{8}", "sha256:00000000", lock.read_text()))
    done = run_the_step(runner, action, {})
    assert (done.returncode, annotated(done.stdout), "HASHES" in done.stderr) == (1, [], True)


def test_the_locks_hold_each_dependency_in_the_version_that_is_tested():
    def pins(name):
        return set(re.findall(r"(?m)^[\w-]+==\S+", (CHECKOUT / f"requirements/{name}.lock").read_text()))

    def names(requirements):
        return {re.match(r"[\w.-]+", each)[0].replace(".", "-") for each in requirements}

    needed = names(tomli.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"])
    assert needed - names(pins("action")) == {"pydantic", "pygls"}
    assert pins("action") | pins("action-wheel") <= pins("dev")
