import posixpath
import re
from collections.abc import Iterator

from harness_lint.discovery.candidates import TOP_NAMES
from harness_lint.engine.rule import (
    Context,
    File,
    Fix,
    Problem,
    Project,
    Safety,
    Severity,
    Span,
    quoted,
    rule,
)
from harness_lint.syntax.changes import TextChange
from harness_lint.syntax.markdown import PartKind
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import holder_of, joined
from harness_lint.tree.tree import Tree
from harness_lint_rules._severity import is_built, is_placeholder, severity_of_absence
from harness_lint_rules._whereabouts import ending_in, first_missing_part, forgotten, present_name
from harness_lint_rules.names._own_files import FOLDER_VARIABLE, own_path
from harness_lint_rules.names._prose import Prose

# Links and imports have their own rules. Before `:/`, a path is the volume of a container in some project.
_PATH = regex(
    rf"""(?<![^\s`'"(*:,|=])(?<!\]\()(?P<own>(?:{FOLDER_VARIABLE})"?/)?"""
    r"(?P<name>(?:[\w.][\w.@+-]{0,100}/){1,20}(?:[\w.@+-]{0,100}\w)?|(?<=[`/])[\w.-]{1,100}\.[a-z]{1,5}(?![\w/]))"
    r"""(?!:/)(?=[.,;]?(?![^\s`'"),:|#]))"""
)
_FOR_RESULTS = regex(r"(?:^|/)(?:outputs?|logs?|tmp|results)/(?:[^/]+/){0,20}$")
"""Such a folder is made again when something is written to it."""


@rule("PATH_MISSING", Severity.WARNING, fixes=Safety.UNSAFE, blames_other_files=True, merges_from=2)
def path_missing(file: File, context: Context) -> Iterator[Problem]:
    """Instructions name a file that was deleted, or a skill names a file of its own that it lacks.

    The model looks for the file, and then guesses or writes it again.

    A path in prose is often an example, or a file that is still to be made. So it counts only if git shows
    that the file or the folder was there, in the last 5,000 commits of the branch; a shallow clone reports
    fewer. Skills, commands and agents are often written for any project, so they must also have named it back
    then. A path passes if git ignores it, if it exists below another folder, or if its line says that it is
    gone or is an example.

    The own files of a skill or a plugin need no history. Those are the paths that start from
    `${CLAUDE_SKILL_DIR}`, `${CLAUDE_PLUGIN_ROOT}` or the like, and those in a skill's `references`, `scripts`
    or `assets`. Such a path passes in a comment that gives a code block its title.

    The fix writes the new path, where git shows that the file was renamed.

    Afterwards: the model can open the file.

    Bad:
        # .claude/skills/release/SKILL.md
        Run `python scripts/bump.py` first.
        # .claude/skills/release/scripts/bump_version.py
        print("2.0.0")

    Good:
        # .claude/skills/release/SKILL.md
        Run `python scripts/bump_version.py` first.
    """
    if not (prose := Prose.of(file)):
        return
    project = context.project
    # Searching a few words is far quicker than searching the text.
    may_be_bare = prose.load.format.holds_instructions  # elsewhere only a name with a folder counts
    lines = prose.body if may_be_bare else " ".join([line for line in prose.body.split("\n") if "/" in line])
    words = " ".join({word for word in lines.split() if "/" in word or (may_be_bare and "`" in word)})
    missing = {
        each[0]: path for each in _PATH.finditer(words) if (path := _missing_path(each, prose, project))
    }
    if not missing:
        return
    links = joined(link.at for link in file.markdown.links)
    for each in _PATH.finditer(file.source.text, prose.load.document.body_start):
        at, path = Span(*each.span("name")), missing.get(each[0])
        if not path or holder_of(at.start, links) is not None or prose.may_be_absent(at):
            continue
        renamed = present_name(path, project.tree)
        is_deliberate = _names_both(at, renamed, file) if renamed else prose.is_an_example(at)
        is_shown = prose.is_a_caption(at) and not project.tree.history.was_deleted(path)
        if not (is_deliberate or is_shown) and file.markdown.kind_at(at.start) is not PartKind.COMMENT:
            yield _problem(at, path, prose, project)


def _names_both(at: Span, renamed: str, file: File) -> bool:
    """Whether the line has the new name too, as when it says to move things from one to the other."""
    line = file.source.lines.around(at.start).of(file.source.text)
    return any(each["name"].rstrip("/") == renamed.rstrip("/") for each in _PATH.finditer(line))


def _missing_path(found: re.Match[str], prose: Prose, project: Project) -> str | None:
    name, tree = found["name"], project.tree
    own = own_path(found["own"], name, prose)
    if found["own"] and not own:
        return None
    paths = prose.paths_for(name)
    if any(map(tree.is_present, paths)) or is_built(name) or is_placeholder(name):
        return None
    path = own or _deleted(name, paths, prose, tree)
    inside = (each for each in paths if not each.startswith(".."))
    # A folder may be ignored by a pattern for all that it holds.
    if not path or not all(map(tree.is_missing, (path, f"{path}/_", *inside))):
        return None
    namesakes = ending_in(posixpath.normpath(name), project, at_home=prose.load.search_path.at_home)
    return path if found["own"] or not any(namesakes) else None


def _deleted(name: str, paths: list[str], prose: Prose, tree: Tree) -> str | None:
    # A published skill, or one in the home folder, speaks of its user's project, and not of this repository.
    path = next(
        filter(tree.history.was_deleted, paths[:1] if prose.load.search_path.is_for_any_project else paths),
        None,
    )
    is_instructions = prose.load.format.holds_instructions
    # Any text may speak of `.claude/` or of `components.json` in general.
    if not path or path in TOP_NAMES or _FOR_RESULTS.search(name) or not (is_instructions or "/" in name):
        return None
    if is_instructions and "/" in name:
        return path
    return path if name.encode() in tree.history.read_before_deleting(path, prose.file.path) else None


def _problem(at: Span, path: str, prose: Prose, project: Project) -> Problem:
    tree, name, fix = project.tree, at.of(prose.file.source.text), None
    if renamed := present_name(path, tree):
        start = path.removesuffix(posixpath.normpath(name)) if "../" not in name else prose.folders[0]
        right = posixpath.relpath(f"/{renamed}", f"/{start}") + "/" * name.endswith("/")
        fate, advice, fix = "was renamed", f"write {quoted(right)}", Fix(TextChange([(at, right)]))
    elif to_add := forgotten([path], tree):
        fate, advice = "is not tracked", to_add
    elif tree.history.was_deleted(path):
        fate, advice = "was deleted", "name what took its place, or delete what is said about it"
    else:
        fate, advice = "is not there", "add the file, or correct the path"
    message = f"{quoted(name)} {fate}, so the model will not find it"
    severity = severity_of_absence(prose.file)
    return Problem(at, message, advice, severity=severity, fix=fix, cause=first_missing_part(path, tree))
