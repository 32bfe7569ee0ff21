import re
from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Project, Severity, Span, quoted, rule
from harness_lint.syntax.markdown import PartKind
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import value_at
from harness_lint_rules._near_miss import near_miss
from harness_lint_rules._severity import severity_of_absence
from harness_lint_rules.names._prose import Prose
from harness_lint_rules.names._tasks import make_targets, package_scripts

_RUNNERS = ("npm ", "yarn ", "bun ", "make ")
# Without `run`, and in Yarn and Bun even with it, a name may also be a program. These names never are.
_SURELY_A_SCRIPT = r"[a-z][\w-]*(?::[\w-]+)+|build|dev|format|lint|typecheck|type-check"
_TASK = regex(
    r"(?m)(?:^[ \t]{0,20}(?:\$ )?|`|&& |; )"
    r"(?:p?npm run (?:-s |--silent )?(?P<script>[a-z][\w:-]*)"
    rf"|(?:(?:pnpm|yarn)(?: run)?|bun run) (?P<script_>{_SURELY_A_SCRIPT})"
    r"|make (?P<target>[a-z][\w-]*)(?= *(?:$|[`#&;|\r])| +\w+=))"
    r"(?![^\s`;])(?![^\n`]{0,100}(?:--if-present|\|\|))"
)
_PLACEHOLDER = regex(r"(?:(?:my|your|some)[-_].*|script|script-name|command|task|target|foo|x+|xyz)|.*[:-]")


@rule("TASK_MISSING", Severity.WARNING, blames_other_files=True, merges_from=2)
def task_missing(file: File, context: Context) -> Iterator[Problem]:
    """Instructions or a hook run a package script or a make target that nothing defines.

    The command fails, and the agent guesses another or skips the step.

    A name passes if any `package.json` or makefile in the repository has it, or if there is no such file at
    all. In prose, only code counts. Skills, agents and plugins pass, since they are often written for any
    project.

    Afterwards: the command works.

    Bad:
        # package.json
        {"scripts": {"start": "vite"}}
        # AGENTS.md
        Start the site with `npm run dev`.

    Good:
        # AGENTS.md
        Start the site with `npm run start`.
    """
    project, prose = context.project, Prose.of(file)
    if prose and prose.load.format.holds_instructions and not prose.load.search_path.is_for_any_project:
        for found in _missing_in(file.source.text, project):
            at = Span(*found.span(str(found.lastgroup)))
            is_code = file.markdown.kind_at(at.start) in (PartKind.CODE_SPAN, PartKind.CODE_BLOCK)
            if is_code and not prose.may_be_absent(at):
                yield _problem(at, found, file, project)
    for load in (each for each in file.used_loads if not each.search_path.is_for_any_project):
        for keys in load.contents.shell_lines if load.format.may_hold_commands(file.source) else ():
            for found in _missing_in(value_at(load.document.value, keys), project):
                at = load.document.narrow(load.document.value_span(keys), found[str(found.lastgroup)])
                yield _problem(at, found, file, project)


def _missing_in(text: str, project: Project) -> Iterator[re.Match[str]]:
    for found in _TASK.finditer(text) if any(runner in text for runner in _RUNNERS) else ():
        name = found[str(found.lastgroup)]
        tasks = project.once(make_targets if found["target"] else package_scripts)
        if tasks and tasks.lack(name) and not _PLACEHOLDER.fullmatch(name):
            yield found


def _problem(at: Span, found: re.Match[str], file: File, project: Project) -> Problem:
    name = found[str(found.lastgroup)]
    holder, tasks = (
        ("makefile has the target", make_targets)
        if found["target"]
        else ("package.json has the script", package_scripts)
    )
    known = project.once(tasks)
    similar = known and near_miss(name, sorted(known.names), {})
    advice = f"write {quoted(similar)}" if similar else "define it, or write the command that took its place"
    return Problem(
        at,
        f"no {holder} {quoted(name)}, so this fails",
        advice,
        severity=severity_of_absence(file),
        identity=name,
    )
