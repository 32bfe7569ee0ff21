from collections.abc import Iterator

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.status import Status
from harness_lint.engine.rule import START_OF_FILE, Context, File, Load, Problem, Severity, quoted, rule

_DIFFER = "they have the same name but different content"
_RENAME = "give one of them another name, or delete it"


@rule("SKILL_SHADOWED", Severity.WARNING)
def skill_shadowed(file: File, context: Context) -> Iterator[Problem]:
    """Two skills or two agents have the same name but different content, and the harness loads only one.

    An edit to the other one changes nothing.

    Gemini CLI prefers `.agents/skills` to its own folder. OpenCode and GitHub Copilot also read other
    harnesses' folders, where a copy often differs on purpose, so that is only info. A plugin's agents can
    clash only within one of its folders.

    With `--user`, your own files count too. In Claude Code your skill hides the project's, and in GitHub
    Copilot your agent does. Usually the project's hides yours, which is only info.

    Afterwards: the harness loads both, or only one is left.

    Bad:
        # .claude/agents/api-reviewer.md
        ---
        name: reviewer
        description: Reviews the API.
        ---
        # .claude/agents/web-reviewer.md
        ---
        name: reviewer
        description: Reviews the website.
        ---

    Good:
        # .claude/agents/web-reviewer.md
        ---
        name: web-reviewer
        description: Reviews the website.
        ---
    """
    for load in file.used_loads:
        yield from _across_scopes(file, load, context)
        harness = load.harness
        definition = context.project.graph.among_namesakes(load.harness_file)
        first = definition.because_of if definition and "name" in load.document.value else None
        if not (definition and first) or _says(first) == file.source.text.split():
            continue
        is_beside = first.search_path is load.search_path
        other = quoted(first.path)
        effect = f"{other} in its place" if definition.status is Status.HIDDEN else f"either this or {other}"
        yield Problem(
            load.document.value_span(("name",)),
            f"{harness.title} loads {effect}: {_DIFFER}",
            _RENAME,
            harness,
            Severity.INFO if not load.search_path.ownership.is_own and not is_beside else None,
            other_paths=(first.path,),
        )


def _across_scopes(file: File, load: Load, context: Context) -> Iterator[Problem]:
    hidden = context.project.graph.across_scopes(load.harness_file)
    if hidden and (winner := hidden.because_of) and _says(winner) != file.source.text.split():
        yield Problem(
            load.document.value_span(("name",)) if "name" in load.document.value else START_OF_FILE,
            f"{load.harness.title} loads {quoted(winner.path)} in its place: {_DIFFER}",
            _RENAME,
            load.harness,
            Severity.INFO if load.search_path.at_home else None,
            other_paths=(winner.path,),
        )


def _says(harness_file: HarnessFile) -> list[str]:
    return harness_file.source.searchable.text.split()
