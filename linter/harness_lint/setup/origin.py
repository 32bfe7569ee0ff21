"""Where this copy of harness-lint came from, so that a hook and a workflow can fetch the same."""

import json
import re
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from harness_lint.errors import RunError
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import Table, lookup
from harness_lint.tree.git import git_says

UNPINNED = "main"
_REMOTE = regex(r"(?!file:)[a-z+]+://|[\w.-]+@[\w.-]+:")
# A login in an HTTP URL is personal, so it is removed. The user in an SSH URL is part of the address.
_LOGIN = regex(r"(?<=\Ahttp://)[^/]*@|(?<=\Ahttps://)[^/]*@|(?<=\w):(?!//)[^/@]*(?=@)")
_FIT_URL = regex(r"(?!-)(?!.*\$\{\{)[^\x00-\x1f\x7f]+")
_FIT_REVISION = regex(r"\w[\w./+-]*", re.ASCII)


class NoOriginError(RunError):
    """Nothing says from where others can install harness-lint."""


class Origin(NamedTuple):
    url: str
    """A git URL, or the path of a clone."""
    revision: str

    @property
    def is_local(self) -> bool:
        return not _REMOTE.match(self.url)


def find_origin(url: str | None, revision: str | None) -> Origin:
    """Use the URL and revision that the user gave, and take what is missing from the installer's record."""
    installed = _installed()
    if url:
        given = Origin(url.removeprefix("git+"), installed.revision if installed else UNPINNED)
        origin = _clone(_folder(given.url), given.url) if given.is_local else given
    elif installed:
        origin = installed
    else:
        raise NoOriginError(
            "this copy of harness-lint did not come from a git repository; name one with --repo"
        )
    origin = Origin(
        origin.url if origin.is_local else _LOGIN.sub("", origin.url), revision or origin.revision
    )
    if not _FIT_URL.fullmatch(origin.url):
        raise RunError("--repo takes a git URL or the path of a clone")
    if not _FIT_REVISION.fullmatch(origin.revision):
        raise RunError("--rev takes a commit, a tag or a branch")
    return origin


def _installed() -> Origin | None:
    record = _direct_url()
    url = record.get("url", "")
    if lookup(record, ("vcs_info", "vcs")) == "git":
        return Origin(url, record["vcs_info"]["commit_id"])
    if "dir_info" in record:
        with suppress(RunError):
            return _published(_clone(_folder(url), url))
    return None


def _direct_url() -> Table:
    """The record of PEP 610, which pip, pipx and uv all write."""
    try:
        record: Table = json.loads(distribution("harness-lint").read_text("direct_url.json") or "{}")
    except PackageNotFoundError:
        return {}
    return record


def _folder(url: str) -> Path:
    return Path(url2pathname(urlsplit(url).path) if url.startswith("file:") else url).expanduser().resolve()


def _clone(folder: Path, name: str) -> Origin:
    is_top_level = not git_says(folder, "rev-parse", "--show-prefix")
    commit = git_says(folder, "rev-parse", "--verify", "HEAD")
    if not (is_top_level and commit):
        raise RunError(f"{name} is neither a git URL nor a repository with a commit")
    return Origin(folder.as_posix(), commit)


def _published(clone: Origin) -> Origin:
    """Return the clone's remote if it has the commit, since other people can reach that too."""
    folder = Path(clone.url)
    remote = clone._replace(url=git_says(folder, "config", "--get", "remote.origin.url"))
    has_commit = git_says(folder, "for-each-ref", "--contains", clone.revision, "refs/remotes/origin")
    return remote if has_commit and not remote.is_local else clone
