"""Find the agents' files that are in no harness's location: published skills, and other tools' files."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from harness_lint.discovery.candidates import holding, project_of
from harness_lint.discovery.catalog import Admits, plugins_of
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.agent_skills import ANY_HARNESS, PUBLISHED_SKILL, USUAL_FOLDERS
from harness_lint.harnesses.other_tools import OTHER_NAMES
from harness_lint.harnesses.shared import SKILL_FILE
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.path_pattern import PathMatch
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.tree.tree import Tree, folders_down_to

_OTHER_NAME = regex(rf"/(?:{'|'.join(map(re.escape, OTHER_NAMES))})(?![^/\0])")
_ENDINGS = tuple(ending for harness in HARNESSES.values() for ending in harness.telling_endings)
_CONFIGS = (".json", ".jsonc", ".toml")
_SKILL = regex(r"(?:.*/)?(?i:skill)\.md")
_MAY_BE_AN_AGENTS = regex(r"\.(?:jsonc?|toml|mdc?)\0")
_HOLDS_NO_SERVERS = regex(r"(?:.*/)?(?:[tj]sconfig[^/]*|[^/]*[.-]lock\.json|Cargo\.toml)")
_LARGEST_CONFIG = 256 << 10
_TABLE_OF_SERVERS = regex(
    r'(?:cpServers|cp_servers|context_servers)"\s*:\s*(?:\[\s*\{|\{\s*(?:/|"[^"]*"\s*:\s*\{))'
    r'|(?m:^\[\[?"?mcp(?:_s|S)ervers\b)'
    r'|"(?:servers|mcp)"\s*:\s*\{\s*"[^"]*"\s*:\s*\{[^{}]{0,400}'
    r'(?:"command"|"type"\s*:\s*"(?:stdio|sse|http)"|/mcp\b)'
)
_TRANSLATED_DOCS = regex(r"/(?:docs?|i18n|locales|translations)/[a-z]{2}(?:[-_][A-Za-z]{2,4})?/")
_TESTS = frozenset({"test", "tests", "__tests__"})
_MANIFESTS_OF_PACKAGES = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod")
_NAMED_FILE = regex(r"(?<![\w./-])[\w./-]{1,200}\.\w{1,5}\b")


class Elsewhere(NamedTuple):
    skills: list[HarnessFile]
    """The skills that are published for any harness."""
    supporting: list[str]
    """More supporting files, of skills that share their folder with a whole package or repository."""
    other_paths: list[str]
    """The files of which we know no format. Some may also be in a location, or be a skill's."""


def find_elsewhere(
    harness_files: Sequence[HarnessFile], candidates: Sequence[str], tree: Tree, admits: Admits
) -> Elsewhere:
    of_tools = [(path, project_of(path)) for path in candidates]
    of_tools = [(path, project) for path, project in of_tools if path.startswith(".", len(project))]
    of_tools += [(path, _before(_OTHER_NAME, path)) for path in holding(_OTHER_NAME, tree.paths)]
    taken = {path for path, _ in of_tools}
    taken |= {path for file in harness_files for path in (file.path, file.source.path)}
    rest = [path for path in holding(_MAY_BE_AN_AGENTS, tree.paths) if path not in taken]

    skill_paths = [path for path in rest if _SKILL.fullmatch(path) and _admits_skill(path, admits)]
    skills = list(_published_skills(skill_paths, taken, tree))
    others = [
        *(path for path, project in of_tools if admits(path, project) and "/node_modules/" not in path),
        *_other_files_of_plugins(harness_files, tree, admits),
        *(path for each in skill_paths if _is_of_some_tool(each) for path in _with_its_folder(each, tree)),
        *(path for path in rest if path.endswith(_ENDINGS) and _is_no_test_input(path, admits)),
        *(path for path in rest if path.endswith(_CONFIGS) and _lists_servers(path, tree, admits)),
    ]
    at_the_root = [file for file in harness_files if file.path == SKILL_FILE]
    loose = (file for file in (*skills, *at_the_root) if not file.found.path_match.after)
    return Elsewhere(skills, [path for file in loose for path in _named_by(file)], others)


def _before(name: re.Pattern[str], path: str) -> str:
    found = name.search("/" + path)
    return path[: found.start()] if found else ""


def _admits_skill(path: str, admits: Admits) -> bool:
    """A skill or a category of skills may well be called `test` or `fixtures`. The folders above tell."""
    folders = path.split("/")[:-2]
    above = folders[: folders.index("skills")] if "skills" in folders else folders
    return _TESTS.isdisjoint(above) and admits(path, "".join(f"{each}/" for each in above))


def _is_of_some_tool(path: str) -> bool:
    """Whether a skill is in a hidden folder such as `.tool/skills`, is translated, or is a `skill.md`."""
    above = "/" + path.partition("skills/")[0]
    return "/." in above or bool(_TRANSLATED_DOCS.search(above)) or posixpath.basename(path) != SKILL_FILE


def _with_its_folder(path: str, tree: Tree) -> list[str]:
    """A page that is only called `skill.md` may be in any folder of documentation."""
    folder = posixpath.dirname(path)
    return tree.under(folder + "/") if "/skills/" in "/" + folder else [path] * path.endswith(SKILL_FILE)


def _published_skills(paths: Sequence[str], taken: Collection[str], tree: Tree) -> Iterator[HarnessFile]:
    """A `SKILL.md` inside another skill's folder is only one of that skill's files."""
    own = [path for path in paths if not _is_of_some_tool(path) and not tree.link_target(path)]
    with_a_folder = {path for path in own if _has_a_folder_of_its_own(path, tree)}
    for path in own:
        outer = (folder + SKILL_FILE for folder in list(folders_down_to(path))[1:-1])
        if (source := tree.get(path)) and not any(each in with_a_folder or each in taken for each in outer):
            path_match = (PathMatch.of_skill if path in with_a_folder else PathMatch.of_file)(path, "")
            found = FoundFile(ANY_HARNESS.id, path, path_match, source, tree)
            yield HarnessFile(ANY_HARNESS, PUBLISHED_SKILL, found)


def _has_a_folder_of_its_own(path: str, tree: Tree) -> bool:
    folder = path.removesuffix(SKILL_FILE)
    is_a_package = any(tree.lists(folder + name) for name in _MANIFESTS_OF_PACKAGES)
    return bool(folder) and ("/skills/" in "/" + folder or not is_a_package)


def _named_by(skill: HarnessFile) -> Iterator[str]:
    """Yield the files in the skill's usual folders, and those whose paths are in its text."""
    tree, folder = skill.found.tree, skill.path.removesuffix(SKILL_FILE)
    yield from (path for usual in USUAL_FOLDERS for path in tree.under(folder + usual))
    names = dict.fromkeys(_NAMED_FILE.findall(skill.source.searchable.text))
    yield from filter(tree.lists, (posixpath.normpath(folder + name) for name in names))


def _other_files_of_plugins(files: Sequence[HarnessFile], tree: Tree, admits: Admits) -> Iterator[str]:
    for harness in HARNESSES.values():
        for root, _ in plugins_of(harness, files, tree):
            starts = harness.plugins.other_files if harness.plugins else ()
            paths = (path for start in starts for path in tree.under(root + start))
            yield from (path for path in paths if admits(path, posixpath.dirname(path)))


def _is_no_test_input(path: str, admits: Admits) -> bool:
    return _TESTS.isdisjoint(path.split("/")) and admits(path, posixpath.dirname(path))


def _lists_servers(path: str, tree: Tree, admits: Admits) -> bool:
    is_read = not _HOLDS_NO_SERVERS.fullmatch(path) and _is_no_test_input(path, admits)
    return is_read and has_table_of_servers(tree.get(path))


def has_table_of_servers(source: Source | None) -> bool:
    if not source or source.size > _LARGEST_CONFIG:
        return False
    may_list_them = b"ervers" in source.data or b'"mcp"' in source.data or source.is_wide
    return may_list_them and bool(_TABLE_OF_SERVERS.search(source.text))
