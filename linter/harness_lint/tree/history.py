"""The files that a repository once had."""

import os
from bisect import bisect_left
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from harness_lint.tree import git

_MOST_COMMITS = 5000
_COMMITS_WITHOUT_A_GAP = 100
_AGE_OVER_GAP = 16
_FILES = ("-r", "-z", "--relative", "--ignore-submodules")
_DELETED = (*_FILES, "--no-renames", "--diff-filter=D", "--name-status")
# Git finds a file that moved unchanged, or under its old name, among any number. It compares only this many.
_RENAMED = (*_FILES, "--find-renames", "-l200", "--diff-filter=R", "--name-status")


class History:
    """Compares some of the latest commits with each other, so that the cost does not grow with their number.

    The older two compared commits are, the further they lie apart. A file that came and went between two of
    them is not seen, and seldom lasted long enough to be written about.
    """

    def __init__(self, root: Path | None = None, revision: str | None = None) -> None:
        """With no root there is no history. With no revision, what is staged counts as the latest commit."""
        self._root, self._revision = root, revision
        self._renames: dict[str, dict[str, str]] = {}
        self._contents: dict[str, bytes] = {}

    def was_deleted(self, path: str) -> bool:
        """Whether the file, or a file in this folder, was once removed or renamed. It may be back."""
        return bool(self._first_and_last_at(path))

    def renamed_to(self, path: str) -> str | None:
        """Return the name that the file or the folder had next, which may be gone too.

        A folder counts as renamed if its first and its last file went the same way.
        """
        names = set()
        for file in self._first_and_last_at(path):
            new, inside = self._renames_by(self._deleted_by[file]).get(file, ""), file.removeprefix(path)
            names.add(new.removesuffix(inside) if new.endswith(inside) else "")
        return (names.pop() or None) if len(names) == 1 else None

    def read_before_deleting(self, path: str, other: str) -> bytes:
        """Return what another file held while the deleted file or folder was still there."""
        commit = self._deleted_by[self._first_and_last_at(path)[0]]
        if (name := f"{self._earlier[commit] if commit else 'HEAD'}:./{other}") not in self._contents:
            self._contents[name] = self._git("cat-file", "blob", name)
        return self._contents[name]

    def _first_and_last_at(self, path: str) -> list[str]:
        """Return the deleted file, or the first and the last of those in a folder."""
        start, end = (bisect_left(self._deleted, path + each) for each in "/0")  # "0" follows "/"
        in_folder = [self._deleted[start], self._deleted[end - 1]] if start < end else []
        return [path] if path in self._deleted_by else in_folder

    def _renames_by(self, commit: str) -> dict[str, str]:
        if commit not in self._renames:
            fields = self._changes([commit], _RENAMED)[bool(commit) :]
            self._renames[commit] = dict(zip(fields[1::3], fields[2::3], strict=True))
        return self._renames[commit]

    @cached_property
    def _deleted(self) -> list[str]:
        return sorted(self._deleted_by)

    @cached_property
    def _deleted_by(self) -> dict[str, str]:
        """For each path, the latest compared commit that no longer has it, or "" for git's index."""
        found = {} if self._revision else dict.fromkeys(self._changes([""], _DELETED)[1::2], "")
        fields, commit = iter(self._changes(list(self._earlier), _DELETED)), ""
        for field in fields:
            if field == "D":
                found.setdefault(next(fields), commit)
            else:
                commit = field
        return found

    @cached_property
    def _earlier(self) -> dict[str, str]:
        """The commits to compare, the latest first, each with the one that it is compared with."""
        options = ("--first-parent", f"--max-count={_MOST_COMMITS}", "--end-of-options")
        commits = self._git("rev-list", *options, self._revision or "HEAD", "--").decode().split()
        chosen, age = [], 0
        while age < len(commits) - 1:
            chosen.append(commits[age])
            age += 1 + max(age - _COMMITS_WITHOUT_A_GAP, 0) // _AGE_OVER_GAP
        return dict(pairwise([*chosen, *commits[-1:]]))

    def _changes(self, commits: list[str], options: tuple[str, ...]) -> list[str]:
        """Return the fields that git prints: each commit, then the status and the paths of each change."""
        if commits == [""]:
            output = self._git("diff-index", "--cached", *options, "HEAD", "--")
        else:
            pairs = "".join(f"{commit} {self._earlier[commit]}\n" for commit in commits).encode()
            output = pairs and self._git("diff-tree", "--stdin", *options, stdin=pairs)
        return os.fsdecode(output).split("\0")[:-1]

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        return git.try_git(self._root, *arguments, stdin=stdin) if self._root else b""
