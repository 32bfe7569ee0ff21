"""Find the home folder, and tell which paths belong to the harnesses there."""

import os
from functools import partial
from pathlib import Path

from harness_lint.discovery.home import PRIVATE, home_patterns
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.shared import SKILL_FILE
from harness_lint.syntax.json_extract import extract
from harness_lint.tree.git import git_top_level
from harness_lint.tree.home import Home, HomeLayout
from harness_lint.tree.tree import HOME


def open_home(project: Path | None = None) -> Home:
    """Nothing is read yet. `project` selects the settings that a harness keeps there for one project."""
    homes, patterns = [harness.home for harness in HARNESSES.values()], list(home_patterns())
    skill_folders = tuple(HOME + each.literal_start for each in patterns if each.pattern.endswith(SKILL_FILE))
    root = project.as_posix() if project else ""
    layout = HomeLayout(
        starts={HOME + each.literal_start for each in patterns},
        is_config=lambda path: path.startswith(skill_folders) or any(each.match(path) for each in patterns),
        moved={
            HOME + move.path: f"{folder}/{move.below}"
            for home in homes
            for move in home.moves
            if (folder := os.environ.get(move.variable))
        },
        private=[HOME + path for path in PRIVATE],
        extracts={
            HOME + path: partial(extract, wanted=wanted(root))
            for home in homes
            for path, wanted in home.mixed_files.items()
        },
    )
    return Home(home_folder(), layout)


def path_in_home(name: str | Path) -> str | None:
    """Return the path from "~/" of something that a harness keeps in the home folder, or else None."""
    given, home = Path(os.path.abspath(name)), open_home()  # noqa: PTH100 a link keeps its own name
    path = home.usual_path(given) or home.usual_path(given.parent.resolve() / given.name)
    starts = {HOME + each.literal_start for each in home_patterns()}
    if not path or any(f"{path}/".startswith(start.removesuffix("/") + "/") for start in starts):
        return path
    # Some harnesses keep a project's worktrees in their folders, and those are projects.
    top_level = git_top_level(given)
    is_in_a_project = top_level and (home.usual_path(top_level) or "").count("/") > 2
    folders = tuple({start.rpartition("/")[0] for start in starts} - {"~"})
    is_in_a_folder = any(f"{path}/".startswith(folder + "/") for folder in folders)
    return path if path == "~" or (is_in_a_folder and not is_in_a_project) else None


def holds_the_home_folder(folder: Path) -> bool:
    return home_folder().resolve().is_relative_to(folder)


def home_folder() -> Path:
    return Path(os.path.expanduser("~")).absolute()  # noqa: PTH111 Path raises if the user has no home
