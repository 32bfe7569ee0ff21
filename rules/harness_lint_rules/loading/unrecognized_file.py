import posixpath
from collections.abc import Iterator

from harness_lint.discovery.misplaced import MisplacedFile
from harness_lint.engine.rule import Context, File, Load, Problem, Severity, quoted, rule
from harness_lint.formats.imports import relative_to
from harness_lint.project.project import Project
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import START_OF_FILE

_FOR_PEOPLE = regex(r"[A-Z][A-Z_-]+|(?i:readme|index)(?:\..*)?|_.*")
_PROSE = (".md", ".mdc", ".txt")


@rule("UNRECOGNIZED_FILE", Severity.WARNING)
def unrecognized_file(file: File, context: Context) -> Iterator[Problem]:
    """A file is nearly in the right place or under the right name, so the harness never loads it.

    Nothing says that it is ignored, and a file system that forgives case may hide the fault from its author.

    Common ones are `skill.md`, `.claude/skills/NAME.md`, `.claude/mcp.json` and `.cursor/rules/NAME.md`. A
    file passes if it is empty, is named like a `README.md`, stands beside its right twin, or is named by a
    harness file, a script or a manifest, as with `--mcp-config`. These are info: an OpenCode config or a
    `copilot-instructions.md` in a subfolder, a Gemini CLI policy, an agent or a command that its plugin's
    manifest leaves out, and an `AGENTS.md` that the `CLAUDE.md` beside it does not import.

    Afterwards: the harness loads the file, and the other rules check it.

    Bad:
        # .cursor/rules/style.md
        ---
        alwaysApply: true
        ---
        Use tabs.

    Good:
        $ git mv .cursor/rules/style.md .cursor/rules/style.mdc
    """
    for misplaced in file.misplaced if file.source.text.strip() else ():
        yield from _problems(misplaced, context.project)
    for load in file.used_loads:
        if load.search_path.root_only and load.found.path_match.project:
            message = f"{load.harness.title} loads this file only when it is started in this folder"
            advice = "move it to the root, if it is meant for the whole repository"
            yield Problem(START_OF_FILE, message, advice, load.harness, Severity.INFO)
        elif load.search_path.ownership.needs_import and (own := _loaded_in_its_place(load, context.project)):
            message = f"{load.harness.title} loads {quoted(own)} in this file's place"
            advice = f"add the line @{relative_to(own, load.found.path)} to that file"
            yield Problem(START_OF_FILE, message, advice, load.harness, Severity.INFO, other_paths=(own,))


def _loaded_in_its_place(load: Load, project: Project) -> str | None:
    """The folder's own instruction file, unless that is this one, a copy of it, or names it."""
    found_file, name = load.found, posixpath.basename(load.found.path)
    beside = project.instructions_above(load.harness, found_file.path_match.project).get(
        found_file.path_match.project, ()
    )
    own = [harness_file.found for harness_file in beside if harness_file.search_path is not load.search_path]
    texts = (each.source.searchable.text for each in own)
    is_given = any(name in text or text == found_file.source.text for text in texts)
    return own[0].path if own and not is_given else None


def _problems(misplaced: MisplacedFile, project: Project) -> Iterator[Problem]:
    harness, wrong_path, path, path_match = misplaced
    right = wrong_path.right.path_for(
        "" if wrong_path.is_for_the_home_folder else path_match.project, path_match.name
    )
    if wrong_path.is_for_the_home_folder:
        message = f"{harness.title} does not load this file from a project"
        yield Problem(START_OF_FILE, message, f"copy it to {right}", harness, Severity.INFO)
        return
    if wrong_path.advice:
        yield Problem(
            START_OF_FILE,
            f"{harness.title} does not load this file",
            wrong_path.advice,
            harness,
            Severity.INFO,
        )
        return
    has_a_twin = project.tree.lists(right) and not path.endswith((".json", ".jsonc"))
    is_for_people = _FOR_PEOPLE.fullmatch(posixpath.basename(path_match.name))
    if is_for_people or has_a_twin or project.mentions(path, path_match.project):
        return
    is_prose = all(each.lower().endswith(_PROSE) for each in (path, right))
    advice = f"move it to {right}" if is_prose else f"write what it says into {right}"
    yield Problem(START_OF_FILE, f"{harness.title} never loads this file", advice, harness)
