"""List a folder's files as git sees them, or by walking where there is no git."""

import operator
import os
import shlex
import subprocess
from bisect import bisect_left
from collections.abc import Collection, Iterator
from pathlib import Path

from harness_lint.errors import RunError

_NEVER_WALKED = frozenset(
    ".git .hg .jj .svn .cache .mypy_cache .next .nox .pytest_cache .tox .venv __pycache__ bower_components "
    "node_modules site-packages venv".split()
)
# Inside a hook these are set, may be relative, and would override the folder that git is run in.
_HOOK_VARIABLES = frozenset({"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"})
# A repository's own config could name a program as its file monitor.
_NO_MONITOR = ("-c", "core.fsmonitor=false")
_LS_FILES = (*_NO_MONITOR, "--literal-pathspecs", "ls-files", "-z")
_LINK_MODE = b"120000"
_NOT_IGNORED = ("git", *_LS_FILES, "--cached", "--others", "--exclude-standard")


def git_top_level(folder: Path) -> Path | None:
    return next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), None)


def git_files(folder: Path) -> list[str] | None:
    """The tracked and untracked files that are not ignored; None without a repository or a git program."""
    top_level = git_top_level(folder)
    if top_level is None:
        return None
    try:
        git = subprocess.run(
            _NOT_IGNORED, cwd=folder, env=_environment(top_level), capture_output=True, check=False
        )
    except (FileNotFoundError, PermissionError):  # the second, if PATH has a folder that is closed to us
        return None
    if b"not a git repository" in git.stderr:  # a worktree that was copied without its repository
        return None
    if b"safe.directory" in git.stderr:
        remedy = f"git config --global --add safe.directory {shlex.quote(top_level.as_posix())}"
        raise RunError(f"git refuses {top_level}, which has another owner; if you trust it, run: {remedy}")
    if git.returncode:
        reason = os.fsdecode(git.stderr).strip().partition("\n")[0].removeprefix("fatal: ")
        raise RunError(f"git cannot list the files of {folder}: {reason}")
    paths = os.fsdecode(git.stdout).split("\0")[:-1]
    # A file with a merge conflict is listed once for each side, in a row.
    return list(dict.fromkeys(paths)) if any(map(operator.eq, paths, paths[1:])) else paths


class GitIndex:
    """The tracked files. A run asks about few of them, so the others are never taken apart."""

    def __init__(self, folder: Path) -> None:
        self._entries = _output_of(folder, *_LS_FILES, "--stage").split(b"\0")[:-1]

    def mode_of(self, path: str) -> str | None:
        wanted = os.fsencode(path)
        index = bisect_left(self._entries, wanted, key=_path_in)
        found = [entry for entry in self._entries[index : index + 1] if _path_in(entry) == wanted]
        return found[0].partition(b" ")[0].decode() if found else None


def _path_in(entry: bytes) -> bytes:
    return entry.partition(b"\t")[2]


def git_ignored(folder: Path, paths: Collection[str]) -> bool:
    """Whether it ignores any of them."""
    return bool(git_says(folder, *_NO_MONITOR, "check-ignore", "--", *paths))


def has_lf_in_git(folder: Path, path: str) -> bool:
    """Whether the file is staged with LF, or would be."""
    about = git_says(folder, *_LS_FILES, "--cached", "--others", "--eol", "--", path).partition("\t")[0]
    return "i/lf" in about or "eol=lf" in about


def git_left_out(folder: Path, *paths: str) -> set[str]:
    """The files that a sparse checkout keeps off the disk, among these or among all."""
    # A worktree's `.git` is a file that leads to its own folder.
    if not ((folder / ".git/info/sparse-checkout").exists() or (folder / ".git").is_file()):
        return set()
    entries = _output_of(folder, *_LS_FILES, "-t", "--", *paths).split(b"\0")
    return {os.fsdecode(entry[2:]) for entry in entries if entry.startswith(b"S ")}


def git_links_as_text(folder: Path) -> list[str]:
    """The links of a checkout in which each is a file that holds its target, as is usual on Windows."""
    config = folder / ".git/config"  # git notes it there, and to read that is quicker than to ask
    is_possible = (
        "symlinks" in config.read_text(errors="replace") if config.is_file() else git_top_level(folder)
    )
    if not is_possible or git_says(folder, "config", "--type=bool", "core.symlinks") != "false":
        return []
    entries = _output_of(folder, *_LS_FILES, "--stage").split(b"\0")
    return [os.fsdecode(_path_in(entry)) for entry in entries if entry.startswith(_LINK_MODE)]


def git_staged(folder: Path, path: str) -> bytes:
    """Nothing if a partial clone lacks it: a lint fetches nothing."""
    return _output_of(folder, *_NO_MONITOR, "-c", "protocol.allow=never", "cat-file", "blob", f":./{path}")


def git_says(folder: Path, *arguments: str) -> str:
    """What a git command prints; nothing if it fails, or if there is no git program."""
    return os.fsdecode(_output_of(folder, *arguments)).strip()


def _output_of(folder: Path, *arguments: str) -> bytes:
    try:
        git = subprocess.run(
            ["git", *arguments], cwd=folder, env=_environment(folder), capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return b""
    return git.stdout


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
