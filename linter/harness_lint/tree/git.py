"""Run git, in a way that fetches nothing unasked and starts no program that the repository names."""

import operator
import os
import shlex
import subprocess
from bisect import bisect_left
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from harness_lint.errors import RunError

EXECUTABLE_MODE, LINK_MODE, SUBMODULE_MODE = "100755", "120000", "160000"

# Inside a git hook these are set, may be relative, and would override the folder that git is run in.
_HOOK_VARIABLES = frozenset({"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"})
# A repository's config could name a program as its file monitor, and a partial clone would fetch files.
_GIT = ("git", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never")
_LS_FILES = ("--literal-pathspecs", "ls-files", "-z")


class NoGitError(RunError):
    """There is no git program, or the folder is in no repository."""


class GitEntry(NamedTuple):
    mode: str
    object_id: str

    @property
    def submodule_commit(self) -> str | None:
        return self.object_id if self.mode == SUBMODULE_MODE else None


def git_top_level(folder: Path) -> Path | None:
    return next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), None)


def start_git(
    folder: Path,
    *arguments: str,
    stderr: int = subprocess.DEVNULL,
    variables: Mapping[str, str] | None = None,
) -> subprocess.Popen[bytes]:
    """Start a git command, with pipes to its standard input and output."""
    top_level = git_top_level(folder)
    if top_level is None:
        raise NoGitError(f"{folder} is not in a git repository")
    try:
        return subprocess.Popen(
            [*_GIT, *arguments],
            cwd=folder,
            env={**_environment(top_level), **(variables or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
        )
    # The second is raised if PATH has a folder that we may not read.
    except (FileNotFoundError, PermissionError):
        raise NoGitError("git is not installed, or is not on PATH") from None


def run_git(folder: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    """Return what a git command prints. Raises RunError if it fails."""
    with start_git(folder, *arguments, stderr=subprocess.PIPE) as git:
        output, errors = git.communicate(stdin)
    if not git.returncode:
        return output
    if b"not a git repository" in errors:  # a worktree that was copied without its repository
        raise NoGitError(f"{folder} is not in a git repository")
    if b"safe.directory" in errors:
        top_level = git_top_level(folder) or folder
        remedy = f"git config --global --add safe.directory {shlex.quote(top_level.as_posix())}"
        raise RunError(f"git refuses {top_level}, which has another owner; if you trust it, run: {remedy}")
    reason = os.fsdecode(errors).strip().partition("\n")[0].removeprefix("fatal: ")
    raise RunError(f"git cannot list the files of {folder}: {reason}")


def try_git(folder: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    """Return what a git command prints, or nothing if it fails."""
    try:
        return run_git(folder, *arguments, stdin=stdin)
    except RunError:
        return b""


def git_says(folder: Path, *arguments: str) -> str:
    """Return the answer of a git command as text, or "" if it fails."""
    return os.fsdecode(try_git(folder, *arguments)).strip()


def git_files(folder: Path) -> list[str]:
    """List the tracked files, and the untracked ones that are not ignored."""
    listing = run_git(folder, *_LS_FILES, "--cached", "--others", "--exclude-standard")
    paths = os.fsdecode(listing).split("\0")[:-1]
    # A file with a merge conflict is listed once for each side, in a row.
    return list(dict.fromkeys(paths)) if any(map(operator.eq, paths, paths[1:])) else paths


class TrackedModes:
    """The modes in git's index. A run asks about few files, so the other entries are never parsed."""

    def __init__(self, folder: Path) -> None:
        self._entries = try_git(folder, *_LS_FILES, "--stage").split(b"\0")[:-1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TrackedModes) and self._entries == other._entries

    def of(self, path: str) -> str | None:
        return self._entry(path).mode or None

    def submodule_commit(self, path: str) -> str | None:
        return self._entry(path).submodule_commit

    def links(self) -> list[str]:
        mode = LINK_MODE.encode()
        return [os.fsdecode(_path_in(entry)) for entry in self._entries if entry.startswith(mode)]

    def _entry(self, path: str) -> GitEntry:
        wanted = os.fsencode(path)
        index = bisect_left(self._entries, wanted, key=_path_in)
        found = [entry for entry in self._entries[index : index + 1] if _path_in(entry) == wanted]
        return GitEntry(*os.fsdecode(found[0]).split()[:2]) if found else GitEntry("", "")


def staged_paths(folder: Path) -> list[str] | None:
    """List the files that differ between HEAD and the index, or return None before the first commit."""
    if not git_says(folder, "rev-parse", "--verify", "--quiet", "HEAD"):
        return None
    listing = run_git(folder, "diff-index", "--cached", "--name-only", "--relative", "-z", "HEAD", "--")
    return os.fsdecode(listing).split("\0")[:-1]


def git_ignores_any(folder: Path, paths: Collection[str]) -> bool:
    return bool(git_says(folder, "check-ignore", "--", *paths))


def has_lf_in_git(folder: Path, path: str) -> bool:
    """Whether the file is staged with LF, or would be."""
    about = git_says(folder, *_LS_FILES, "--cached", "--others", "--eol", "--", path).partition("\t")[0]
    return "i/lf" in about or "eol=lf" in about


def git_left_out(folder: Path, *paths: str) -> set[str]:
    """List the files that a sparse checkout keeps off the disk, among these paths or among all."""
    # A worktree's `.git` is a file that leads to its own folder.
    if not ((folder / ".git/info/sparse-checkout").exists() or (folder / ".git").is_file()):
        return set()
    entries = try_git(folder, *_LS_FILES, "-t", "--", *paths).split(b"\0")
    return {os.fsdecode(entry[2:]) for entry in entries if entry.startswith(b"S ")}


def checks_out_links_as_text(folder: Path) -> bool:
    """Whether each link is a file that holds its target, as is usual on Windows."""
    config = folder / ".git/config"  # git notes it there, and reading that is quicker than asking
    if config.is_file() and "symlinks" not in config.read_text(errors="replace"):
        return False
    return git_says(folder, "config", "--type=bool", "core.symlinks") == "false"


def _path_in(entry: bytes) -> bytes:
    return entry.partition(b"\t")[2]


def _environment(top_level: Path) -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    environment["LC_ALL"] = "C"  # we match its error messages in English
    # `git commit -a` and `git commit FILE` stage into an index of their own.
    index = os.environ.get("GIT_INDEX_FILE")
    if index and Path(index).is_file() and git_top_level(Path.cwd()) == top_level:
        environment["GIT_INDEX_FILE"] = str(Path(index).resolve())
    return environment
