"""Tell when a path in a skill or a plugin means one of its own files."""

import posixpath

from harness_lint.harnesses.agent_skills import OWN_FOLDER
from harness_lint.harnesses.shared import SKILL_FILE
from harness_lint.syntax.regex import regex
from harness_lint_rules.names._prose import Prose

PLUGINS_FOLDER = r"\$\{?(?:[A-Z]+_)?PLUGIN_ROOT\}?"
FOLDER_VARIABLE = f"{OWN_FOLDER}|{PLUGINS_FOLDER}"

_FILE = regex(r".*\w\.[a-z]{1,5}")


def own_path(variable: str | None, name: str, prose: Prose) -> str | None:
    """Return the path from the root, if the file should come with the skill or the plugin."""
    if not _FILE.fullmatch(name) or prose.is_a_guide:
        return None
    load, name = prose.load, posixpath.normpath(name)
    if variable and "PLUGIN_ROOT" in variable:
        return load.project + name if load.search_path.published and load.harness.plugins else None
    if posixpath.basename(prose.file.path) != SKILL_FILE:
        return None
    folder = prose.file.path.removesuffix(SKILL_FILE)
    if folder and name.startswith(folder):
        return name
    return folder + name if variable or _is_in_a_usual_folder(name, folder, prose) else None


def _is_in_a_usual_folder(name: str, folder: str, prose: Prose) -> bool:
    """A project has scripts and assets too, and a published skill may mean those of its user."""
    top = name.partition("/")[0] + "/"
    if top == "references/" or (
        top in ("scripts/", "assets/") and prose.load.found.tree.has_folder(folder + top)
    ):
        return True
    return (
        top == "scripts/" and not prose.load.search_path.is_for_any_project and name in prose.scripts_to_run
    )
