"""Find the commit that a review compares with."""

import shlex
from pathlib import Path

from harness_lint.errors import RunError
from harness_lint.tree.git import git_says, run_git


def commit_of(root: Path, revision: str) -> str:
    """Return the commit's id, or "" if this clone does not have it."""
    return git_says(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")


def merge_base(root: Path, revision: str) -> str:
    """Return the last commit that HEAD shares with the revision. Raises RunError if it cannot be told."""
    # Unlike the calls below, this one raises git's own errors, such as that there is no repository.
    is_shallow = run_git(root, "rev-parse", "--is-shallow-repository").strip() == b"true"
    if not (commit := commit_of(root, revision)):
        raise RunError(
            f'the base "{revision}" is not in this clone; fetch it with: {_fetch(root, revision, is_shallow)}'
        )
    if base := git_says(root, "merge-base", commit, "HEAD"):
        return base
    if is_shallow:
        remedy = "fetch it with: git fetch --unshallow"
        raise RunError(f'this shallow clone lacks the commit that HEAD shares with "{revision}"; {remedy}')
    raise RunError(f'HEAD shares no commit with "{revision}", so name another base')


def _fetch(root: Path, revision: str, is_shallow: bool) -> str:
    """Return the command that fetches a revision such as `origin/main`, `main` or `HEAD~3`."""
    remotes = git_says(root, "remote").split()
    remote, _, branch = revision.partition("/")
    if remote not in (*remotes, "origin") or not branch:
        remote, branch = next(iter(remotes), "origin") if "origin" not in remotes else "origin", revision
    if "~" in revision or "^" in revision:
        wanted = []
    elif len(branch) >= 40 and branch.isalnum():
        wanted = [branch]
    else:
        wanted = [f"{branch}:{revision if branch == revision else 'refs/remotes/' + revision}"]
    return shlex.join(["git", "fetch", *["--unshallow"] * is_shallow, remote, *wanted])
