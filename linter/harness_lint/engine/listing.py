"""List a folder's files as git sees them, or by walking where there is no git."""

import os
import subprocess
from collections.abc import Collection, Iterator
from pathlib import Path

from harness_lint.engine.errors import RunError

_NEVER_WALKED = frozenset(
    ".git .hg .jj .svn .cache .mypy_cache .next .nox .pytest_cache .tox .venv __pycache__ bower_components "
    "node_modules site-packages venv".split()
)
# Inside a hook these are set, may be relative, and would override the folder that git is run in.
_HOOK_VARIABLES = frozenset({"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"})
# A repository's own config could name a program as its file monitor.
_NO_MONITOR = ("-c", "core.fsmonitor=false")
_LS_FILES = (*_NO_MONITOR, "--literal-pathspecs", "ls-files", "-z")
_NOT_IGNORED = ("git", *_LS_FILES, "--cached", "--others", "--exclude-standard")


def git_top_level(folder: Path) -> Path | None:
    return next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), None)


def git_files(folder: Path) -> set[str] | None:
    """The tracked and untracked files that are not ignored; None without a repository or a git program."""
    top_level = git_top_level(folder)
    if top_level is None:
        return None
    try:
        git = subprocess.run(
            _NOT_IGNORED, cwd=folder, env=_environment(top_level), capture_output=True, check=False
        )
    except FileNotFoundError:
        return None
    if b"not a git repository" in git.stderr:  # a worktree that was copied without its repository
        return None
    if git.returncode:
        reason = os.fsdecode(git.stderr).strip().partition("\n")[0].removeprefix("fatal: ")
        raise RunError(f"git cannot list the files of {folder}: {reason}")
    return set(os.fsdecode(git.stdout).split("\0")) - {""}


def git_modes(folder: Path) -> dict[str, str]:
    """The mode of each tracked file."""
    entries = (entry.partition("\t") for entry in git_says(folder, *_LS_FILES, "--stage").split("\0"))
    return {path: about.partition(" ")[0] for about, _, path in entries if path}


def git_ignored(folder: Path, paths: Collection[str]) -> bool:
    """Whether it ignores any of them."""
    return bool(git_says(folder, *_NO_MONITOR, "check-ignore", "--", *paths))


def has_lf_in_git(folder: Path, path: str) -> bool:
    """Whether the file is staged with LF, or would be."""
    about = git_says(folder, *_LS_FILES, "--cached", "--others", "--eol", "--", path).partition("\t")[0]
    return "i/lf" in about or "eol=lf" in about


def git_says(folder: Path, *arguments: str) -> str:
    """What a git command prints; nothing if it fails, or if there is no git program."""
    try:
        git = subprocess.run(
            ["git", *arguments], cwd=folder, env=_environment(folder), capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return ""
    return os.fsdecode(git.stdout).strip()


def walk(root: Path, only: Collection[str] | None = None) -> Iterator[str]:
    """Every file and link under the root, or under those of its entries that `only` names."""
    folders = [""]
    while folders:
        folder = folders.pop()
        try:
            entries = list(os.scandir(root / folder))
        except PermissionError:
            continue  # git passes over such a folder too
        for entry in entries:
            if entry.name in _NEVER_WALKED or (only is not None and not folder and entry.name not in only):
                continue
            if entry.is_dir(follow_symlinks=False):
                folders.append(f"{folder}{entry.name}/")
            else:
                yield folder + entry.name


def _environment(top_level: Path) -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    environment["LC_ALL"] = "C"  # its errors are read in English
    # `git commit -a` and `git commit FILE` stage into an index of their own.
    index = os.environ.get("GIT_INDEX_FILE")
    if index and Path(index).is_file() and git_top_level(Path.cwd()) == top_level:
        environment["GIT_INDEX_FILE"] = str(Path(index).resolve())
    return environment
