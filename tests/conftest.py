import os
import shutil
from unittest import mock

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

from harness_lint.cli import jobs
from tests.support.editor import Editor
from tests.support.projects import (
    CHECKOUT,
    COMMIT,
    URL,
    environment_with_home,
    git,
    harness_lint,
    snapshot,
    write_project,
)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=10_000)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--update-golden", action="store_true", help="rewrite tests/golden from what is printed")


def pytest_collection_modifyitems(items):
    """What random input reaches shifts with any edit, so it counts for no coverage."""
    for item in items:
        if is_hypothesis_test(item.obj):
            item.add_marker(pytest.mark.no_cover)


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """The lines that a forked copy runs count for no coverage, so that would vary from run to run."""
    monkeypatch.setattr(jobs, "usable_cores", lambda: 1)


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A git repository with the package as it stands in this checkout, uncommitted changes included."""
    repository = tmp_path_factory.mktemp("published")
    for name in ("linter", "requirements", "rules", "scripts"):
        shutil.copytree(CHECKOUT / name, repository / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml", "action.yml"):
        shutil.copy(CHECKOUT / name, repository)
    git(repository, "init", "--quiet")
    git(repository, "add", "--all")
    git(repository, "commit", "--quiet", "--message", "Publish")
    return repository


@pytest.fixture
def init(tmp_path):
    """Runs it twice, which must be the same as once, and gives the files."""

    def run(files=None, arguments=("--repo", URL, "--rev", COMMIT)):
        root = write_project(tmp_path / "shop", files or {})
        first = harness_lint(root, "init", *arguments)
        once = snapshot(root)
        assert (first.status, harness_lint(root, "init", *arguments).status) == (0, 0), first.output
        assert snapshot(root) == once
        return {path: content.decode() for path, (_, content) in once.items()} | {"output": first.output}

    return run


@pytest.fixture
def editor_in(tmp_path):
    """Opens an editor on a new project."""
    editors = []

    def start(files, encoding="utf-16", **options):
        editors.append(Editor(write_project(tmp_path / "my shop", files, **options), encoding))
        return editors[-1]

    with mock.patch.dict(os.environ, environment_with_home(tmp_path / "home"), clear=True):
        yield start
        for editor in editors:
            editor.quit()
