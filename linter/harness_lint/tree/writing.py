"""Replace files whole, or not at all."""

import contextlib
import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from harness_lint.errors import RunError


class NewContent(NamedTuple):
    path: str
    content: bytes
    was: bytes | None
    """The content that the file must still have. None for a new file."""
    mode_of: str | None = None
    """The file that a new one is a copy of. The copy is executable if that file is."""
    is_a_program: bool = False
    """Whether a new file is executable in any case."""


def write_file(root: Path, path: str, content: bytes, *, was: bytes | None) -> None:
    write_files(root, [NewContent(path, content, was)])


def write_files(root: Path, changes: Sequence[NewContent]) -> None:
    """Write all the files or none: each is drafted and checked before the first is replaced.

    Modes and links are kept.
    """
    unchanged = "so it is unchanged" if len(changes) == 1 else "so no file was changed"
    with contextlib.ExitStack() as cleanup:
        drafts: dict[Path, Path] = {}
        for change in changes:
            with _blaming(change.path, unchanged):
                target = _target(root, change.path)
                if target in drafts:
                    raise _RefusedError("through a link, it is the same file as another one to write")
                drafts[target] = _draft(root, target, change, cleanup)
        for change, target in zip(changes, drafts, strict=True):
            with _blaming(change.path, unchanged):
                if (target.read_bytes() if target.exists() else None) != change.was:
                    raise _RefusedError("it changed while harness-lint was running")
        for done, (change, target) in enumerate(zip(changes, drafts, strict=True)):
            with _blaming(change.path, f"after {done} of the others" if done else unchanged):
                drafts[target].replace(target)


def remove_file(root: Path, path: str) -> None:
    """Remove a file, and the folders that held nothing else."""
    try:
        (root / path).unlink()
    except OSError as error:
        raise RunError(f"cannot remove {path}: {error.strerror}") from None
    for folder in list(Path(path).parents)[:-1]:
        _remove_if_empty(root / folder)


def require_inside(root: Path, path: str) -> None:
    with _blaming(path, "so no file was changed"):
        _target(root, path)


class _RefusedError(Exception):
    pass


@contextlib.contextmanager
def _blaming(path: str, consequence: str) -> Iterator[None]:
    try:
        yield
    except (OSError, _RefusedError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise RunError(f"cannot write {path}, {consequence}: {reason}") from None


def _target(root: Path, path: str) -> Path:
    target = Path(os.path.realpath(root / path))
    if not target.is_relative_to(root):
        raise _RefusedError("a link leads it out of the repository")
    if ".git" in target.relative_to(root).parts:
        raise _RefusedError("it is in git's own folder")
    return target


def _draft(root: Path, target: Path, change: NewContent, cleanup: contextlib.ExitStack) -> Path:
    old = target.stat() if target.exists() else None
    # A rename would succeed in both cases, and the superuser passes the first test anyway.
    if old and not (old.st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise _RefusedError("it is read-only")
    if old and not target.is_file():
        raise _RefusedError("it is not a regular file")
    if old and old.st_nlink > 1:
        raise _RefusedError("it has hard links, which would keep the old text")
    for folder in reversed(target.parents):
        if not folder.exists():
            folder.mkdir()
            cleanup.callback(_remove_if_empty, folder)
    is_a_program = change.is_a_program or (
        change.mode_of and (root / change.mode_of).stat().st_mode & stat.S_IXUSR
    )
    mode = 0o600 if old else 0o777 if is_a_program else 0o666
    draft = target.with_name(f".harness-lint-{os.urandom(6).hex()}.tmp")
    cleanup.callback(_remove, draft)
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(change.content)
        file.flush()
        os.fsync(file.fileno())
    if old:
        _inherit(draft, old)
    return draft


def _remove(draft: Path) -> None:
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        draft.unlink()


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


def _inherit(draft: Path, old: os.stat_result) -> None:
    if hasattr(os, "chown"):
        with contextlib.suppress(PermissionError):  # only the superuser may change a file's owner
            os.chown(draft, old.st_uid, old.st_gid)
    draft.chmod(stat.S_IMODE(old.st_mode))
