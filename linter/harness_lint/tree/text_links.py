"""Links that git checked out as files of text. Everyone else gets links, so we follow them too."""

import posixpath
from pathlib import Path

from harness_lint.tree.git import git_links_as_text

_MAX_HOPS = 40


class TextLinks:
    def __init__(self, root: Path) -> None:
        files = {path: root / path for path in git_links_as_text(root)}
        self.targets = {
            path: file.read_text("utf-8", "surrogateescape")
            for path, file in files.items()
            if file.is_file() and not file.is_symlink()
        }

    def followed(self, path: str) -> str | None:
        """The path with none of them in it. None if they lead out of the root, or in a circle."""
        for _ in range(_MAX_HOPS):
            link = path
            while link and link not in self.targets:
                link = link.rpartition("/")[0]
            if not link:
                return path
            target = posixpath.join(posixpath.dirname(link), self.targets[link])
            path = posixpath.normpath(target + path.removeprefix(link))
            if path.partition("/")[0] in ("", ".."):
                break
        return None
