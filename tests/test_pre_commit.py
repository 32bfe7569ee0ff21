import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from harness_lint.harnesses import HARNESSES
from tests.support.commits import ACCEPTED, LEAK, PROJECT, REFUSED
from tests.support.projects import CHECKOUT, git, harness_lint, isolated_environment, write_project
from tests.support.rule_package import CODE, CONFIG, DOCUMENTED, PACKAGE, SERVERS

HOOKS = {hook["id"]: hook for hook in YAML(typ="safe").load(CHECKOUT / ".pre-commit-hooks.yaml")}
LOCATIONS = [
    location.pattern
    for harness in HARNESSES.values()
    for location in (*(search_path.location for search_path in harness.search_paths), *harness.hook_code)
]
LOCATIONS += [
    each.location.pattern
    for harness in HARNESSES.values()
    if harness.plugins
    for each in harness.plugins.search_paths
]


def test_the_file_pattern_covers_every_location():
    pattern = re.compile(HOOKS["harness-lint"]["files"])
    paths = [re.sub(r"<\w+>|\*+", "a", location) for location in LOCATIONS]
    assert [path for path in paths if not (pattern.search(path) and pattern.search(f"api/{path}"))] == []
    strays = [stray.location.pattern for harness in HARNESSES.values() for stray in harness.wrong_paths]
    assert [stray for stray in strays if not pattern.search(stray)] == []
    assert not any(map(pattern.search, ["README.md", "src/claude/a.py", "NOT_AGENTS.md", "data.json"]))
    assert not any(map(pattern.search, [".github/workflows/a.yml", ".vscode/tasks.json", "src/hooks/a.ts"]))


def test_the_file_pattern_covers_published_skills_and_other_tools():
    paths = ["skills/a/scripts/run.py", "pdf/SKILL.md", ".kiro/settings/mcp.json", "docs/mcp-servers.json"]
    assert [path for path in paths if not re.search(HOOKS["harness-lint"]["files"], path)] == []


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return {"PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("pre-commit"))}


def pre_commit(folder, home, *arguments):
    command = [sys.executable, "-m", "pre_commit", *arguments]
    environment = isolated_environment() | home
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)


@pytest.fixture
def project_with(tmp_path, published, home):
    def create(hook_id, files, **options):
        revision = git(published, "rev-parse", "HEAD").stdout.strip()
        config = {
            "repos": [{"repo": published.as_uri(), "rev": revision, "hooks": [{"id": hook_id, **options}]}]
        }
        project = write_project(tmp_path / "shop", files | {".pre-commit-config.yaml": json.dumps(config)})
        git(project, "commit", "--message", "Start")
        assert pre_commit(project, home, "install").returncode == 0
        return project

    return create


def commit(folder, home, files):
    write_project(folder, files, use_git=False)
    git(folder, "add", "--all")
    return git(folder, "commit", "--message", "Change", check=False, **home)


@pytest.mark.install
@pytest.mark.parametrize("in_worktree", [False, True], ids=["checkout", "linked worktree"])
def test_the_hook_stops_a_commit_for_its_own_files_only(project_with, home, in_worktree):
    project = project_with("harness-lint", {"GEMINI.md": LEAK})
    if in_worktree:
        git(project, "worktree", "add", "../linked")
        project = project.parent / "linked"
    stopped = commit(project, home, {"my app/CLAUDE.md": LEAK})
    assert stopped.status == 1
    assert "my app/CLAUDE.md:1:5" in stopped.output
    assert "GEMINI.md" not in stopped.output
    assert commit(project, home, {"my app/CLAUDE.md": "Use $GITHUB_TOKEN.\n"}).status == 0


@pytest.mark.install
def test_the_hook_enforces_a_companys_rules(project_with, home, tmp_path):
    (company := tmp_path / "company.toml").write_text('rules = ["SECRET_LITERAL"]\n')
    config = {".harness-lint.toml": 'exclude = ["*"]\n'}
    project = project_with("harness-lint", config, args=["--enforce", str(company)])
    stopped = commit(project, home, {"CLAUDE.md": LEAK})
    assert (stopped.status, "SECRET_LITERAL" in stopped.output) == (1, True)


@pytest.mark.install
def test_the_hook_is_given_links(project_with, home):
    stopped = commit(project_with("harness-lint", {}), home, {"CLAUDE.md": {"symlink": "/Users/mlopez/a.md"}})
    assert (stopped.status, "ABSOLUTE_PATH" in stopped.output) == (1, True)


@pytest.mark.install
def test_the_whole_repository_hook_runs_on_a_commit_that_only_deletes(project_with, home):
    project = project_with("harness-lint-all", {"GEMINI.md": LEAK, "a.py": ""})
    (project / "a.py").unlink()
    stopped = commit(project, home, {})
    assert (stopped.status, "GEMINI.md:1:5" in stopped.output) == (1, True)


@pytest.mark.install
def test_the_documented_line_brings_a_package_of_rules(project_with, home, tmp_path):
    package = write_project(tmp_path / "shop-rules", PACKAGE)
    git(package, "commit", "--message", "Publish")
    documented = DOCUMENTED[".pre-commit-config.yaml"].replace("https://example.com", tmp_path.as_uri())
    [hook] = YAML(typ="safe").load(documented)["repos"][0]["hooks"]
    stopped = commit(project_with(hook.pop("id"), CONFIG, **hook), home, SERVERS)
    assert (stopped.status, CODE in stopped.output) == (1, True)


@pytest.mark.install
@pytest.mark.parametrize("manager", ["pre-commit", "prek"])
def test_the_hook_that_init_installs_judges_each_commit(tmp_path, published, home, manager):
    programs = Path(sys.executable).parent
    home = home | {"PREK_HOME": str(tmp_path / "prek"), "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    root = write_project(tmp_path / "shop", PROJECT)
    harness_lint(root, "init", "--repo", str(published))
    commit(root, home, {})
    start = git(root, "rev-parse", "HEAD").stdout.strip()

    def manage(*arguments):
        environment = isolated_environment() | home
        return subprocess.run(
            [programs / manager, *arguments], cwd=root, env=environment, check=False
        ).returncode

    def outcome(change, said=""):
        git(root, "reset", "--hard", start)
        git(root, "clean", "--force", "-d")
        change(root)
        run = git(root, "commit", "--message", "Change", check=False, **home)
        return run.status if said in run.output else run.output

    assert (manage("install"), manage("run", "--all-files")) == (0, 1)
    assert {name: outcome(*each) for name, each in REFUSED.items()} == dict.fromkeys(REFUSED, 1)
    assert {name: outcome(each) for name, each in ACCEPTED.items()} == dict.fromkeys(ACCEPTED, 0)
