"""Write projects to disk, and run git and the command in them."""

import base64
import contextlib
import io
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from harness_lint.cli.main import main
from harness_lint.harnesses import HARNESSES
from tests.support.credentials import expand

CHECKOUT = Path(__file__).resolve().parents[2]
FIXTURES = CHECKOUT / "fixtures"
COMMAND = [sys.executable, "-m", "harness_lint"]
URL, COMMIT = "https://github.com/example/harness-lint.git", "1a" * 20
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")
_GIT_STATE = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_CONFIG")


class Run(NamedTuple):
    status: int
    stdout: str
    stderr: str
    folder: Path

    @property
    def output(self):
        return self.stdout + self.stderr

    @property
    def json(self):
        return json.loads(self.stdout)


def isolated_environment():
    """This environment, without the user's git config or the variables of a hook that may be running us."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_GIT_STATE)}
    return inherited | {
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "XDG_CONFIG_HOME": os.devnull,
    }


def git(folder, *arguments, check=True, **variables):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    done = subprocess.run(
        ["git", *identity, *arguments],
        cwd=folder,
        env=isolated_environment() | variables,
        capture_output=True,
        encoding="utf-8",
        check=check,
    )
    return Run(done.returncode, done.stdout, done.stderr, folder)


def content_of(entry):
    """A file is text, `{"text", "encoding"}`, `{"base64"}`, or `{"json"}`: that value as canonical JSON."""
    if isinstance(entry, str):
        return expand(entry).encode()
    if "json" in entry:
        return content_of(json.dumps(entry["json"], indent=2, ensure_ascii=False) + "\n")
    if "base64" in entry:
        return base64.b64decode(entry["base64"])
    return expand(entry["text"]).encode(entry.get("encoding", "utf-8"))


def write_project(root, files, *, use_git=True):
    """Write the files and stage them. An entry may also be a `symlink`, `untracked` or `executable`."""
    root.mkdir(parents=True, exist_ok=True)
    staged = []
    for name, entry in files.items():
        traits = entry if isinstance(entry, dict) else {}
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if "symlink" in traits:
            path.symlink_to(traits["symlink"])
        else:
            path.write_bytes(content_of(entry))
        if traits.get("executable"):
            path.chmod(0o755)
        if not traits.get("untracked"):
            staged.append(name)
    if use_git:
        git(root, "init", "--quiet", "--template=")
        git(root, "update-index", "--add", "--", *staged)
        if os.name == "nt":  # the disk has no modes
            programs = [
                name for name in staged if isinstance(files[name], dict) and files[name].get("executable")
            ]
            git(root, "update-index", "--chmod=+x", "--", *programs)
    return root


def commit(root, files=None):
    """Write any files, and commit all that is there."""
    git(root if files is None else write_project(root, files), "add", "--all")
    git(root, "commit", "--quiet", "--message", "Save")
    return root


def snapshot(root):
    """The mode and the content of each file outside `.git`. A link's content is its target."""
    paths = (path for path in root.rglob("*") if ".git" not in path.relative_to(root).parts)
    return {
        path.relative_to(root).as_posix(): (
            path.lstat().st_mode,
            os.fsencode(path.readlink()) if path.is_symlink() else path.read_bytes(),
        )
        for path in paths
        if path.is_symlink() or path.is_file()
    }


def fixture_files(name):
    """A fixture as a file table, with its credentials filled in."""
    folder = FIXTURES / name
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): expand(path.read_bytes().decode()) for path in paths}


def write_fixture(root, name, save=str, **options):
    """The fixture with its modes, and each text as `save` gives it."""
    files = {
        path: {"text": save(text), "executable": os.access(FIXTURES / name / path, os.X_OK)}
        for path, text in fixture_files(name).items()
    }
    return write_project(root, files, **options)


def demonstrations():
    """Every harness's demonstration, as one project."""
    return {path: text for name in HARNESSES for path, text in fixture_files(f"{name}/demo").items()}


def environment_with_home(home):
    """Nothing in it leads to this machine's own agent settings."""
    moves = {move.variable for harness in HARNESSES.values() for move in harness.home.moves}
    kept = {name: value for name, value in isolated_environment().items() if name not in moves}
    return kept | {"HOME": str(home), "USERPROFILE": str(home)}


def harness_lint(folder, *arguments, stdin="", home=CHECKOUT / "no-home", **variables):
    """Run the command in this process, which spares its start-up."""
    stdout, stderr = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    previous = Path.cwd()
    os.chdir(folder)
    try:
        with (
            mock.patch.dict(os.environ, environment_with_home(home) | variables, clear=True),
            mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(content_of(stdin)), "utf-8")),
            contextlib.redirect_stdout(stdout),
            contextlib.redirect_stderr(stderr),
        ):
            status = main(arguments)
    finally:
        os.chdir(previous)
    return Run(status, stdout.buffer.getvalue().decode(), stderr.buffer.getvalue().decode(), folder)
