"""Tell an ordinary source file from one that a harness may load or run."""

import os

from harness_lint.triage import FACTS

_PROSE_OR_CONFIG = (".md", ".mdc", ".mdx", ".markdown", ".txt", ".rst", ".json", ".jsonc", ".toml", ".rules")
_LARGEST_CONFIG = 1 << 20


def may_be_an_agent_file(path: str) -> bool:
    """Whether the file at an absolute path is worth a lint. The home folder is not looked into."""
    name, home = os.path.basename(path), os.path.expanduser("~")
    if name.lower().endswith(_PROSE_OR_CONFIG):
        return True
    while (folder := os.path.dirname(path)) != path:
        if os.path.basename(path) in FACTS["names"]:
            return True
        if folder == home:
            break
        entries = _entries(folder)
        if not entries.isdisjoint(FACTS["beside_supporting_files"]) or _a_config_mentions(
            name, folder, entries
        ):
            return True
        if ".git" in entries:
            break
        path = folder
    return False


def _a_config_mentions(name: str, folder: str, entries: set[str]) -> bool:
    for config in (each for each in FACTS["configs"] if each.partition("/")[0] in entries):
        start = os.path.join(folder, config)
        paths = [start + each for each in _entries(start)] if config.endswith("/") else [start]
        if any(os.fsencode(name) in _content(path) for path in paths):
            return True
    return False


def _entries(folder: str) -> set[str]:
    try:
        return set(os.listdir(folder))
    except OSError:
        return set()


def _content(path: str) -> bytes:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # opening a FIFO would never end
        return b""
    with open(path, "rb") as file:
        return file.read(_LARGEST_CONFIG)
