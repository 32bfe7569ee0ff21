"""Find the commit that a review compares with, and fetch it."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from harness_lint.errors import RunError
from harness_lint.tree.git import git_says, run_git, start_git


def merge_base(root: Path, revision: str) -> str:
    """Return the last commit that HEAD shares with the revision. Raises RunError if it cannot be told."""
    if base := shared_commit(root, revision):
        return base
    is_shallow = _is_shallow(root)
    if not commit_of(root, revision):
        command = _command_to_fetch(root, revision, is_shallow)
        raise RunError(f'the base "{revision}" is not in this clone; fetch it with: {command}')
    if is_shallow:
        remedy = "fetch it with: git fetch --unshallow"
        raise RunError(f'this shallow clone lacks the commit that HEAD shares with "{revision}"; {remedy}')
    raise RunError(f'HEAD shares no commit with "{revision}", so name another base')


def shared_commit(root: Path, revision: str) -> str:
    """Like `merge_base`, but return "" if it cannot be told."""
    return git_says(root, "merge-base", "--end-of-options", revision, "HEAD")


def commit_of(root: Path, revision: str) -> str:
    """Return the commit's id, or "" if this clone does not have it."""
    return git_says(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")


def parents_of_head(root: Path) -> list[str]:
    """They are read from the commit itself, since a shallow clone pretends that it has none."""
    header = git_says(root, "cat-file", "commit", "HEAD").partition("\n\n")[0]
    return [line.removeprefix("parent ") for line in header.split("\n") if line.startswith("parent ")]


def fetch(root: Path, limit: str, commits: Sequence[str], config: Sequence[tuple[str, str]] = ()) -> None:
    """Fetch commits from `origin`. `limit`, such as "--depth=1", counts only in a shallow clone.

    `config` goes through the environment, so that no list of processes shows a credential in it.
    """
    variables = {"GIT_TERMINAL_PROMPT": "0", "GIT_CONFIG_COUNT": str(len(config))}
    for index, (key, value) in enumerate(config):
        variables |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
    options = ["--no-tags", "--no-recurse-submodules", *[limit] * _is_shallow(root), "--end-of-options"]
    command = ("-c", "protocol.allow=user", "fetch", *options, "origin", *commits)
    with start_git(root, *command, variables=variables) as git:
        git.communicate()
    if git.returncode:
        raise RunError(f"git cannot fetch the base {commits[0]}; check out with `fetch-depth: 0`")


def _is_shallow(root: Path) -> bool:
    """Unlike the other questions here, this raises git's own errors, such as that it refuses the folder."""
    return run_git(root, "rev-parse", "--is-shallow-repository").strip() == b"true"


def _command_to_fetch(root: Path, revision: str, is_shallow: bool) -> str:
    """The revision is such as `origin/main`, `main`, `HEAD~3` or a commit's id."""
    remote, _, branch = revision.partition("/")
    if branch and remote in ("origin", *git_says(root, "remote").split()):
        source = [remote, f"{branch}:refs/remotes/{revision}"]
    else:
        is_an_id = len(revision) >= 40 and revision.isalnum()
        source = ["origin", revision if is_an_id else f"{revision}:{revision}"]
    is_relative = "~" in revision or "^" in revision
    return shlex.join(["git", "fetch", *["--unshallow"] * is_shallow, *source[: 1 if is_relative else 2]])
