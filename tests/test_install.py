import json
import os
import subprocess
import sys
import venv

import pytest

from tests.support.projects import fixture_files, write_fixture, write_project
from tests.support.rule_package import CODE, CONFIG, PACKAGE, SERVERS

pytestmark = pytest.mark.install


def wheel(published, folder):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, published]
    subprocess.run(build, check=True)
    return next(folder.glob("*.whl"))


def git_url(published, folder):
    return f"git+{published.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_installed_command_works_outside_the_checkout(tmp_path, published, package):
    venv.create(tmp_path / "venv", with_pip=True)
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([programs / "pip", "install", "--quiet", package(published, tmp_path)], check=True)
    config = {".harness-lint.toml": 'exclude = ["AGENTS.md"]\n'}
    project = write_project(
        write_fixture(tmp_path / "shop", "cursor/clean"), fixture_files("codex/demo") | config
    )

    def run(*arguments):
        done = subprocess.run(
            [programs / "harness-lint", *arguments], cwd=project, capture_output=True, check=False
        )
        return done.returncode, json.loads(done.stdout)

    status, report = run("--format", "json", "--ignore", "HARNESS_DRIFT")
    assert status == 1
    assert [each["code"] for each in report["findings"]] == [
        "ABSOLUTE_PATH",
        "SECRET_LITERAL",
        "HOOK_EVENT_UNMAPPED",
    ]
    status, imported = run("import", ".", "--from", "cursor")
    assert (status, imported["manifests"][0]["name"]) == (0, "reviewer")

    [installed] = (tmp_path / "venv").rglob("site-packages/harness_lint")
    shipped = ("py.typed", *(f"schemas/{name}.schema.json" for name in ("config", "manifests", "policy")))
    assert [name for name in shipped if not (installed / name).is_file()] == []

    # Only an install from git records where it came from.
    init = subprocess.run([programs / "harness-lint", "init"], cwd=project, capture_output=True, check=False)
    if package is git_url:
        assert f"repo: {published.as_uri()}\n" in (project / ".pre-commit-config.yaml").read_text()
    else:
        assert (init.returncode, b"--repo" in init.stderr) == (2, True)


def test_the_documented_rule_package_installs_and_runs(tmp_path, published):
    venv.create(tmp_path / "venv", with_pip=True)
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    package = write_project(tmp_path / "shop-rules", PACKAGE)
    subprocess.run([programs / "pip", "install", "--quiet", published, package], check=True)
    project = write_project(tmp_path / "shop", SERVERS | CONFIG)
    command = [programs / "harness-lint", "--format", "json"]
    done = subprocess.run(command, cwd=project, capture_output=True, check=False)
    assert [(each["code"], each["line"]) for each in json.loads(done.stdout)["findings"]] == [(CODE, 14)]
