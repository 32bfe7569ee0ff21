import subprocess
import sys
from importlib.metadata import distribution

import pytest

from harness_lint.setup import origin
from tests.support.credentials import credential
from tests.support.projects import COMMIT, URL, git, harness_lint, snapshot, write_project

HOOKS, WORKFLOW, CONFIG = (
    ".pre-commit-config.yaml",
    ".github/workflows/harness-lint.yml",
    ".harness-lint.toml",
)
ENTRY = f"  - repo: {URL}\n    rev: {COMMIT}\n    hooks:\n      - id: harness-lint-commit\n"
OTHER = "  - repo: local\n    hooks:\n      - id: a\n"
FLUSH = "-   repo: local\n    hooks:\n    -   id: a\n"
PRETTIER = 'json-style = "prettier"\n'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", f"repos:\n{ENTRY}"),
        ("# why", f"# why\nrepos:\n{ENTRY}"),
        ("fail_fast: true\n", f"fail_fast: true\nrepos:\n{ENTRY}"),
        ("repos:\n", f"repos:\n{ENTRY}"),
        ("repos: []  # none yet\nci: {}\n", f"repos:  # none yet\n{ENTRY}ci: {{}}\n"),
        (f"---\n# why\nrepos:\n{OTHER}", f"---\n# why\nrepos:\n{OTHER}{ENTRY}"),
        (f"repos:\n{OTHER[:-1]}", f"repos:\n{OTHER}{ENTRY[:-1]}"),
        (f"repos:\n{OTHER}\n{OTHER}", f"repos:\n{OTHER}\n{OTHER}\n{ENTRY}"),
        (
            f"repos:\n{OTHER}      # - id: b\n\n# about CI\nci: {{}}\n",
            f"repos:\n{OTHER}      # - id: b\n{ENTRY}\n# about CI\nci: {{}}\n",
        ),
        (
            f"repos:\n{OTHER}        entry: |\n          a\n\nci: {{}}\n",
            f"repos:\n{OTHER}        entry: |\n          a\n{ENTRY}\nci: {{}}\n",
        ),
        (
            f"repos:\n{FLUSH}",
            f"repos:\n{FLUSH}-   repo: {URL}\n    rev: {COMMIT}\n"
            "    hooks:\n    -   id: harness-lint-commit\n",
        ),
        (
            "repos: [{repo: local}]\n",
            f'repos: [{{repo: local}}, {{"repo": "{URL}", "rev": "{COMMIT}", '
            '"hooks": [{"id": "harness-lint-commit"}]}]\n',
        ),
        ("repos:\n- hooks: [{id: harness-lint-all}]\n", "repos:\n- hooks: [{id: harness-lint-all}]\n"),
    ],
)
@pytest.mark.parametrize("on_windows", [False, True])
def test_the_hook_is_added_in_the_files_own_layout(init, before, after, on_windows):
    if on_windows and "\n" in before:
        before, after = ("\ufeff" + text.replace("\n", "\r\n") for text in (before, after))
    assert init({HOOKS: before})[HOOKS] == after


@pytest.mark.parametrize(
    "files",
    [
        {HOOKS: "repos: [\n"},
        {HOOKS: "repos: a\n"},
        {HOOKS: "- a\n"},
        {HOOKS: "repos: []\n---\nrepos: []\n"},
        {HOOKS: "{a: b}\n"},
        {HOOKS: "a: " + "[" * 200 + "]" * 200},
        {CONFIG: "a = 1\n"},
        {"pyproject.toml": "a = nan\n[tool.harness-lint]\n", ".prettierrc": ""},
    ],
)
def test_a_file_that_cannot_be_added_to_is_named_and_nothing_is_written(tmp_path, files):
    before = snapshot(write_project(tmp_path, files))
    run = harness_lint(tmp_path, "init", "--repo", URL)
    assert (run.status, next(iter(files)) in run.stderr, snapshot(tmp_path)) == (2, True, before)


@pytest.mark.parametrize("url", [URL, "git@github.com:example/harness-lint", f"git+{URL}"])
def test_from_github_the_workflow_uses_the_action(init, url):
    assert f"- uses: example/harness-lint@{COMMIT}\n" in init({}, ["--repo", url, "--rev", COMMIT])[WORKFLOW]


@pytest.mark.parametrize("url", [URL, "https://git.example.com/a b.git"])
def test_what_is_written_is_valid(init, tmp_path, url):
    init({}, ["--repo", url, "--rev", "1.0"])
    checks = [
        ["check_jsonschema", "--builtin-schema", "vendor.github-workflows", WORKFLOW],
        ["pre_commit", "validate-config", HOOKS],
    ]
    for check in checks:
        assert (
            subprocess.run([sys.executable, "-m", *check], cwd=tmp_path / "shop", check=False).returncode == 0
        )


def test_a_workflow_that_runs_it_is_enough(init):
    files = {".github/workflows/ci.yaml": "steps:\n  - uses: example/harness-lint@v1\n"}
    assert WORKFLOW not in init(files)


def test_another_workflow_of_that_name_stays(init):
    assert init({WORKFLOW: "# mine\n"})[WORKFLOW] == "# mine\n"


@pytest.mark.parametrize(
    "files",
    [
        {".prettierrc": ""},
        {"prettier.config.mjs": ""},
        {"package.json": '{"devDependencies": {"prettier": "3"}}'},
        {HOOKS: "repos:\n- hooks: [{id: prettier}]\n"},
    ],
)
def test_prettier_is_noticed(init, files):
    assert init(files)[CONFIG] == PRETTIER


def test_without_prettier_there_is_no_config(init):
    assert CONFIG not in init({"package.json": '{"description": "prettier pages"}'})


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        (CONFIG, "# why\nignore = []\n\n[severity]\n", f"# why\nignore = []\n{PRETTIER}\n[severity]\n"),
        (CONFIG, 'json-style = "canonical"\n', 'json-style = "canonical"\n'),
        (
            "pyproject.toml",
            "[tool.harness-lint]  # why\n[a]\n",
            f"[tool.harness-lint]  # why\n{PRETTIER}[a]\n",
        ),
    ],
)
def test_the_style_goes_into_the_config_that_is_there(init, path, before, after):
    files = init({".prettierrc": "", path: before})
    assert (files[path], CONFIG in files) == (after, path == CONFIG)


def installed_from(monkeypatch, record):
    monkeypatch.setattr(origin, "_direct_url", lambda: record)


@pytest.mark.parametrize(
    ("installed", "written"),
    [
        (URL, URL),
        (URL.replace("//", f"//a:{credential('opaque')}@"), URL),
        (URL.replace("//", f"//{credential('opaque')}@"), URL),
        ("ssh://git@git.example.com:22/a.git", "ssh://git@git.example.com:22/a.git"),
        (f"ssh://git:{credential('opaque')}@git.example.com/a.git", "ssh://git@git.example.com/a.git"),
    ],
    ids=["plain", "login", "token", "ssh", "ssh with a password"],
)
def test_the_url_is_the_one_installed_from_less_any_login(init, monkeypatch, installed, written):
    installed_from(monkeypatch, {"url": installed, "vcs_info": {"vcs": "git", "commit_id": COMMIT}})
    files = init({}, [])
    assert files[HOOKS] == "repos:\n" + ENTRY.replace(URL, written)
    assert credential("opaque") not in str(files)


@pytest.mark.parametrize("is_pushed", [True, False])
def test_a_clone_stands_for_its_remote_if_that_has_the_commit(init, monkeypatch, tmp_path, is_pushed):
    clone = write_project(tmp_path / "clone", {"a": ""})
    git(clone, "commit", "--message", "Start")
    git(clone, "remote", "add", "origin", URL)
    if is_pushed:
        git(clone, "update-ref", "refs/remotes/origin/main", "HEAD")
    installed_from(monkeypatch, {"url": clone.as_uri(), "dir_info": {}})
    files = init({}, [])
    commit = git(clone, "rev-parse", "HEAD").stdout
    assert f"repo: {URL if is_pushed else clone.as_posix()}\n    rev: {commit}" in files[HOOKS]
    assert ("on this machine only" in files["output"]) is not is_pushed


def test_with_no_commit_to_pin_it_says_so(init, monkeypatch):
    monkeypatch.setattr(origin, "distribution", lambda name: distribution("not-installed"))
    files = init({}, ["--repo", URL])
    assert ("rev: main\n" in files[HOOKS], "will move" in files["output"]) == (True, True)


@pytest.mark.parametrize(
    "arguments", [[], ["--repo", "gone"], ["--repo", URL + "${{ a }}"], ["--repo", URL, "--rev", "a\nb: c"]]
)
def test_without_a_fit_origin_nothing_is_written(tmp_path, monkeypatch, arguments):
    installed_from(monkeypatch, {"url": "file:///harness_lint.whl", "archive_info": {}})
    run = harness_lint(write_project(tmp_path, {}), "init", *arguments)
    assert (run.status, len(run.stderr.splitlines()), snapshot(tmp_path)) == (2, 1, {})
