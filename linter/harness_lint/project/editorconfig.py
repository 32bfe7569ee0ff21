"""Read the indent that `.editorconfig` files give a path.

The `editorconfig` package reads only from the disk, and we also lint what git holds.
"""

from collections.abc import Iterator

from harness_lint.syntax.globs import glob_matcher
from harness_lint.syntax.regex import regex
from harness_lint.tree.tree import Tree, folders_down_to

_LINE = regex(r"(?m)^[ \t]*(?:\[(?P<glob>.{1,1000})\]|(?P<key>\w+)[ \t]*=[ \t]*(?P<value>\w+))")
_SIZE = regex(r"[1-8]")


def indent_for(path: str, tree: Tree) -> str | None:
    """Return one level of indentation, or None if nothing says what it is."""
    settings: dict[str, str] = {}
    for folder in folders_down_to(path):
        source = tree.get(folder + ".editorconfig")
        own = dict(_settings_for(path.removeprefix(folder), source.searchable.text)) if source else {}
        settings = own if own.get("root") == "true" else settings | own
    if settings.get("indent_style") == "tab":
        return "\t"
    size = settings.get("indent_size", "")
    size = settings.get("tab_width", "") if size == "tab" else size
    return " " * int(size) if _SIZE.fullmatch(size) else None


def _settings_for(name: str, text: str) -> Iterator[tuple[str, str]]:
    """Yield the settings above the first section, and those of each section that matches."""
    applies = True
    for line in _LINE.finditer(text):
        if glob := line["glob"]:
            glob = glob.replace("**.", "**/*.")  # here `**` need not be a whole segment
            applies = glob_matcher(glob.lstrip("/") if "/" in line["glob"] else f"**/{glob}")(name)
        elif applies:
            yield line["key"].lower(), line["value"].lower()
