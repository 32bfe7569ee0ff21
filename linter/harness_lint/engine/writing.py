"""Replace a file whole, or not at all."""

import contextlib
import os
import stat
from pathlib import Path

from harness_lint.engine.errors import RunError


def write_file(root: Path, path: str, content: bytes, *, was: bytes | None) -> None:
    """Write a file that still holds `was`, or with None a new one. Its mode and the links to it stay."""
    target = Path(os.path.realpath(root / path))
    try:
        if not target.is_relative_to(root):
            raise _RefusedError("a link leads it out of the repository")
        _replace(target, content, was)
    except (OSError, _RefusedError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise RunError(f"cannot write {path}, so it is as it was: {reason}") from None


class _RefusedError(Exception):
    pass


def _replace(target: Path, content: bytes, was: bytes | None) -> None:
    old = target.stat() if target.exists() else None
    # A rename would get past both, and root is let past the first.
    if old and not (old.st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise _RefusedError("it is read-only")
    if old and old.st_nlink > 1:
        raise _RefusedError("it has hard links, which would keep the old text")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".harness-lint-{os.urandom(6).hex()}.tmp")
    try:
        with open(
            draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else 0o666)
        ) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if old:
            _inherit(draft, old)
        if (target.read_bytes() if target.exists() else None) != was:
            raise _RefusedError("it changed while harness-lint was running")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _inherit(draft: Path, old: os.stat_result) -> None:
    if hasattr(os, "chown"):
        with contextlib.suppress(PermissionError):  # only root may give a file away
            os.chown(draft, old.st_uid, old.st_gid)
    draft.chmod(stat.S_IMODE(old.st_mode))
