"""Find the files that a config's settings name."""

import posixpath
import re
from collections.abc import Iterator

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import LISTED_INSTRUCTIONS, MAIN_INSTRUCTIONS
from harness_lint.formats.imports import named_from
from harness_lint.harnesses.search_path import SHARED, SearchPath
from harness_lint.harnesses.shared import SKILL_FILE
from harness_lint.manifests.types import InstructionManifest
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.path_pattern import PathMatch
from harness_lint.spec.quirks import NamedPath
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.globs import glob_matcher, literal_start
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import KeyPath, select_strings, strings, strings_at
from harness_lint.tree.tree import HOME, Tree

MORE_MAIN_INSTRUCTIONS = SearchPath("", MAIN_INSTRUCTIONS, SHARED)
"""Stands in for the location of a file whose name a config adds, as Gemini CLI's `context.fileName` does."""
OTHER_INSTRUCTIONS = SearchPath("", LISTED_INSTRUCTIONS, SHARED)
"""Stands in for the location of text that is imported, or whose path a config gives."""
USERS_INSTRUCTIONS = SearchPath("", LISTED_INSTRUCTIONS, SHARED, at_home=True)
"""The same, for text that is the user's own."""

_SKILL_FILE = "/" + SKILL_FILE
# Not a URL, a variable, or a path from a home folder or a drive.
_RELATIVE = regex(r"[^/~\\:${}%][^\\:${}%]*")


def paths_named_in(file: HarnessFile) -> Iterator[NamedPath]:
    """Yield each path that a setting in the file names, whether or not it exists."""
    quirks, variables, document = file.format.quirks, file.format.references.pattern, file.parse()
    if isinstance(document, Fault):
        return
    yield from quirks.named_paths(document.value, file.found)
    for setting in (
        each for each in quirks.named_files if not (each.from_project and file.search_path.at_home)
    ):
        folder = file.project if setting.from_project else posixpath.dirname(file.path)
        for keys, text in select_strings(document.value, setting.pattern):
            root = file.format.root_in_servers
            name = text if root == "." else text.removeprefix(root + "/")
            if _RELATIVE.fullmatch(name) and re.fullmatch(setting.only, name):
                path = posixpath.normpath(posixpath.join(folder, name))
                yield NamedPath(keys, name, path, setting.effect, holds=setting.holds)
    for keys, text in strings(document.value) if "<file>" in variables else ():
        for variable in re.finditer(variables, text):
            if (name := variable["file"]) and _RELATIVE.fullmatch(name):
                path = named_from(file.path, name)
                yield NamedPath(keys, name, path, "refuses this config", holds=InstructionManifest)


def listed_instructions(config: HarnessFile) -> Iterator[tuple[KeyPath, str, list[HarnessFile]]]:
    """Yield the keys, the text and the files of each path, glob or URL in a list of instructions."""
    project, tree = config.project, config.found.tree
    for key in config.format.instruction_keys if isinstance(config.format, ConfigFile) else ():
        for keys, glob in select_strings(config.table, key):
            if from_home := config.path_from_home(glob):
                paths = _paths_matching(from_home, "", tree)
            elif config.search_path.at_home:  # the path starts from whichever project is open
                paths = []
            else:
                paths = _paths_matching(glob, project, tree)
            yield keys, glob, [file for path in paths if (file := named_instructions(path, config))]


def named_instructions(path: str, origin: HarnessFile) -> HarnessFile | None:
    """Return the file at a path that another file imports or lists."""
    tree = origin.found.tree
    if tree.is_in_home(path):
        return HarnessFile.elsewhere(origin.harness, USERS_INSTRUCTIONS, path, HOME, tree)
    search_path = USERS_INSTRUCTIONS if origin.search_path.at_home else OTHER_INSTRUCTIONS
    return HarnessFile.elsewhere(origin.harness, search_path, path, origin.project, tree)


def listed_skills(config: HarnessFile) -> Iterator[HarnessFile]:
    """Yield the skills, at any depth, in each folder that a config lists."""
    harness, project, tree = config.harness, config.project, config.found.tree
    is_a_projects = isinstance(config.format, ConfigFile) and not config.search_path.at_home
    keys = harness.startup.skill_folder_keys if is_a_projects else ()
    for name in (name for key in keys for name in strings_at(config.table, key) if _RELATIVE.fullmatch(name)):
        for path in tree.under(f"{named_from(project, name)}/".removeprefix("./")):
            if path.endswith(_SKILL_FILE) and (source := tree.get(path)):
                found = FoundFile(harness.id, path, PathMatch.of_skill(path, project), source, tree)
                yield HarnessFile(harness, harness.skill_location, found)


def instruction_names(config: HarnessFile) -> list[str]:
    """Return the names under which a config makes the harness look for instructions in every folder."""
    keys = config.format.instruction_name_keys if isinstance(config.format, ConfigFile) else ()
    return [name for key in keys for name in strings_at(config.table, key)]


def _paths_matching(glob: str, project: str, tree: Tree) -> list[str]:
    glob = posixpath.normpath(glob)
    folder = glob[: literal_start(glob).rfind("/") + 1]
    rest, base = glob.removeprefix(folder), posixpath.normpath(posixpath.join(project, folder) + ".")
    base = "" if base == "." else base + "/"
    if literal_start(rest) == rest:
        return [base + rest]
    paths = tree.under(base + literal_start(rest))
    return [path for path in paths if glob_matcher(rest)(path.removeprefix(base))]
