"""The files that git stores: those in the index, or those of one commit."""

import os
import subprocess
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from harness_lint.errors import RunError
from harness_lint.syntax.faults import MAX_BYTES
from harness_lint.syntax.source import Source
from harness_lint.tree import git
from harness_lint.tree.git import GitEntry
from harness_lint.tree.history import History
from harness_lint.tree.links import follow_links
from harness_lint.tree.stored_source import StoredSource
from harness_lint.tree.tree import Tree


class GitTree(Tree):
    """What a fresh checkout would hold. Nothing on the disk counts."""

    def __init__(self, root: Path, entries: dict[str, GitEntry], revision: str | None = None) -> None:
        super().__init__()
        self._root, self.history = root, History(root, revision)
        self._entries, self._revision = entries, revision
        self._blobs = _BlobReader(root)
        self._by_path: dict[str, Source | None] = {}
        self._left_out: set[str] = set()

    @classmethod
    def of_index(cls, root: Path) -> "GitTree":
        """Return what `git commit` would record now."""
        nothing = git.run_git(root, "hash-object", "-t", "tree", "--stdin").decode().strip()
        # Unlike `ls-files`, this can leave out what was only announced with `git add --intent-to-add`.
        options = ("--cached", "--ita-invisible-in-index", "--ignore-submodules=none", "--relative", "-z")
        fields = os.fsdecode(git.run_git(root, "diff-index", *options, nothing)).split("\0")
        entries = {}
        for about, path in zip(fields[::2], fields[1::2], strict=False):
            _, mode, _, object_id, status = about.split()
            if status == "U":
                raise RunError(f"{path} has a merge conflict; resolve it and stage the file, then lint again")
            entries[path] = GitEntry(mode, object_id)
        return cls(root, entries)

    @classmethod
    def of_commit(cls, root: Path, revision: str) -> "GitTree":
        listing = os.fsdecode(git.run_git(root, "ls-tree", "-r", "-z", "--end-of-options", revision))
        lines = (line.partition("\t") for line in listing.split("\0")[:-1])
        return cls(root, {path: GitEntry(*about.split()[::2]) for about, _, path in lines}, revision)

    def is_left_untracked(self, path: str) -> bool:
        return not self._revision and os.path.lexists(self._root / path)

    def real_path(self, path: str) -> str | None:
        return follow_links(path, self.link_target)

    def link_target(self, path: str) -> str | None:
        source = self._blob_at(path) if self._mode_of(path) == git.LINK_MODE else None
        return os.fsdecode(source.head) if source else None

    def submodule_commit(self, path: str) -> str | None:
        return self._entries[path].submodule_commit if path in self._entries else None

    def is_tracked(self, path: str) -> bool:
        return path in self._entries

    def get_from_git(self, path: str) -> Source | None:
        return self.get(path)

    def is_executable(self, path: str) -> bool:
        return self._mode_of(path) == git.EXECUTABLE_MODE

    @property
    def left_out(self) -> set[str]:
        return self._left_out

    def _list(self) -> Iterable[str]:
        return self._entries

    def _read(self, path: str) -> Source | None:
        real = self.real_path(path) if self._reaches(path) else None
        is_a_file = real is not None and self._mode_of(real).startswith("100")
        return self._blob_at(real) if real and is_a_file else None

    def _mode_of(self, path: str) -> str:
        return self._entries[path].mode if path in self._entries else ""

    def _blob_at(self, path: str) -> Source | None:
        if path not in self._by_path:
            self._by_path[path] = self._blobs.read(path, self._entries[path].object_id)
            if not self._by_path[path]:
                # A partial clone downloads only what its sparse checkout needs.
                if path not in git.git_left_out(self._root, path):
                    remedy = f"; `git diff --stat {self._revision}` fetches it" if self._revision else ""
                    raise RunError(f"cannot read {path}: git does not have its content in this clone{remedy}")
                self._left_out.add(path)
        return self._by_path[path]


class _BlobReader:
    """Reads files through one `git cat-file --batch`, since a process for each would be slow."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._process: subprocess.Popen[bytes] | None = None
        self._started_by = 0

    def read(self, path: str, object_id: str) -> Source | None:
        """Return None if git lacks the object."""
        # A forked child must not take answers that are meant for its parent.
        if not self._process or self._started_by != os.getpid():
            self._process, self._started_by = git.start_git(self._root, "cat-file", "--batch"), os.getpid()
            weakref.finalize(self, _stop, self._process)
        requests, answers = self._process.stdin, self._process.stdout
        assert requests
        assert answers
        requests.write(f"{object_id}\n".encode())
        requests.flush()
        header = answers.readline().split()
        size = int(header[2]) if header[1:2] == [b"blob"] else None
        if size is not None and size <= MAX_BYTES and len(data := answers.read(size + 1)) > size:
            return Source(path, data[:size])
        # Git has either given up, or is about to send a large file that may never be needed whole.
        _stop(self._process)
        self._process = None
        is_large = size is not None and size > MAX_BYTES
        return StoredSource(path, size or 0, partial(self._open, object_id)) if is_large else None

    @contextmanager
    def _open(self, object_id: str) -> Iterator[IO[bytes]]:
        with git.start_git(self._root, "cat-file", "blob", object_id) as process:
            assert process.stdout
            yield process.stdout


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Closing the pipes would not end it while a forked child has them open."""
    with suppress(OSError), process:
        process.kill()
