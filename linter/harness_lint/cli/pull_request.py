"""Find the base of the pull request that the Action runs for, and fetch it if the checkout lacks it."""

import base64
import json
import os
from pathlib import Path

from harness_lint.errors import RunError
from harness_lint.syntax.values import lookup
from harness_lint.tree.base import commit_of, fetch, merge_base, parents_of_head, shared_commit


def is_a_pull_request() -> bool:
    return os.environ.get("GITHUB_EVENT_NAME") in ("pull_request", "pull_request_target")


def base_of_pull_request(root: Path, token: str) -> str:
    """Return the commit to compare with. Raises RunError if the checkout cannot be made to have it."""
    event_file = os.environ.get("GITHUB_EVENT_PATH")
    event = json.loads(Path(event_file).read_bytes()) if event_file else {}
    base, head = (lookup(event, ("pull_request", side, "sha")) for side in ("base", "head"))
    parents = parents_of_head(root)
    if parents[1:] == [head]:  # GitHub's own merge of the pull request, which is checked out by default
        if not commit_of(root, parents[0]):
            _fetch(root, token, "--depth=1", parents[0])
        return parents[0]
    if os.environ["GITHUB_EVENT_NAME"] == "pull_request_target" and shared_commit(root, str(head)) != head:
        raise RunError("the checkout is that of the base, without the changes; use the event `pull_request`")
    revision = base or f"origin/{os.environ.get('GITHUB_BASE_REF')}"
    if base and not shared_commit(root, base):
        _fetch(root, token, "--unshallow", base, commit_of(root, "HEAD"))
    return merge_base(root, revision)


def _fetch(root: Path, token: str, limit: str, *commits: str) -> None:
    """A checkout with `persist-credentials: false` has no credentials left, so the token is tried too."""
    try:
        fetch(root, limit, commits)
    except RunError:
        if not token:
            raise
        key = f"http.{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/.extraheader"
        credential = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        # The empty value drops any header that the checkout left.
        fetch(root, limit, commits, [(key, ""), (key, f"AUTHORIZATION: basic {credential}")])
