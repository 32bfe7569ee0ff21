"""Replace and remove files whole, or not at all."""

import contextlib
import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from harness_lint.errors import RunError
from harness_lint.tree.drafts import new_draft_beside, only_writer, postponed_signals, remove_drafts_in


class NewContent(NamedTuple):
    path: str
    content: bytes | None
    """None removes the file, and the folders that held nothing else."""
    was: bytes | None
    """The content that the file must still have. None for a new file."""
    mode_of: str | None = None
    """The file that this one is a copy of. The copy is executable if that file is."""
    is_a_program: bool = False
    """Whether a new file is executable in any case."""


def write_file(root: Path, path: str, content: bytes, *, was: bytes | None) -> None:
    write_files(root, [NewContent(path, content, was)])


def write_files(root: Path, changes: Sequence[NewContent]) -> None:
    """Make all the changes, in their order, or none: each is drafted and checked before the first is made.

    Links are kept, and so are modes unless `mode_of` says otherwise. A signal such as SIGTERM takes effect
    before the first change or after the last.
    """
    unchanged = "so it is unchanged" if len(changes) == 1 else "so no file was changed"
    with only_writer(root), postponed_signals() as signals, contextlib.ExitStack() as cleanup:
        targets = _targets(root, changes, unchanged)
        remove_drafts_in({target.parent for target in targets})
        drafts: dict[Path, Path] = {}
        for target, change in targets.items():
            with _blaming(change.path, unchanged):
                if change.content is not None:
                    drafts[target] = _draft(root, target, change, change.content, cleanup)
                if signals:
                    raise _RefusedError("the run was interrupted")
        for target, change in targets.items():
            with _blaming(change.path, unchanged):
                if (target.read_bytes() if target.exists() else None) != change.was:
                    raise _RefusedError("it changed while harness-lint was running")
        for done, (target, change) in enumerate(targets.items()):
            verb = "write" if target in drafts else "remove"
            with _blaming(change.path, f"after {done} of the others" if done else unchanged, verb):
                if target in drafts:
                    drafts[target].replace(target)
                else:
                    _remove_with_its_folders(root, change.path)


def require_inside(root: Path, path: str) -> None:
    with _blaming(path, "so no file was changed"):
        _target(root, path)


class _RefusedError(Exception):
    pass


@contextlib.contextmanager
def _blaming(path: str, consequence: str, verb: str = "write") -> Iterator[None]:
    try:
        yield
    except (OSError, _RefusedError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise RunError(f"cannot {verb} {path}, {consequence}: {reason}") from None


def _targets(root: Path, changes: Sequence[NewContent], consequence: str) -> dict[Path, NewContent]:
    targets: dict[Path, NewContent] = {}
    for change in changes:
        with _blaming(change.path, consequence):
            if targets.setdefault(_target(root, change.path), change) is not change:
                raise _RefusedError("through a link, it is the same file as another one to write")
    return targets


def _target(root: Path, path: str) -> Path:
    target = Path(os.path.realpath(root / path))
    if not target.is_relative_to(root):
        raise _RefusedError("a link leads it out of the repository")
    if ".git" in target.relative_to(root).parts:
        raise _RefusedError("it is in git's own folder")
    return target


def _draft(
    root: Path, target: Path, change: NewContent, content: bytes, cleanup: contextlib.ExitStack
) -> Path:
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
    draft = new_draft_beside(target)
    cleanup.callback(_remove, draft)
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if old:
        _inherit(draft, old, bool(is_a_program) if change.mode_of else None)
    return draft


def _remove(draft: Path) -> None:
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        draft.unlink()


def _remove_with_its_folders(root: Path, path: str) -> None:
    (root / path).unlink()
    for folder in list(Path(path).parents)[:-1]:
        _remove_if_empty(root / folder)


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


def _inherit(draft: Path, old: os.stat_result, is_a_program: bool | None) -> None:
    """Give the draft the old file's owner and mode. With None it is executable if the old file was."""
    if hasattr(os, "chown"):
        with contextlib.suppress(PermissionError):  # only the superuser may change a file's owner
            os.chown(draft, old.st_uid, old.st_gid)
    mode = stat.S_IMODE(old.st_mode)
    if is_a_program is not None:
        mode = mode | (mode & 0o444) >> 2 if is_a_program else mode & ~0o111  # whoever may read it may run it
    draft.chmod(mode)
