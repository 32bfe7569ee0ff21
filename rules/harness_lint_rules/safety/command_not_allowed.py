import re
from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, Span, rule
from harness_lint.formats.entry_file import EntryFile


@rule("COMMAND_NOT_ALLOWED", Severity.WARNING, blames_other_files=True, merges_from=2)
def command_not_allowed(file: File, context: Context) -> Iterator[Problem]:
    """A skill or a command runs a shell command after a `!`, and no permission rule allows that.

    Claude Code does not ask for approval there: the whole skill or command fails.

    The rule may be in the file's `allowed-tools` or in the project's settings. Only the first program of a
    command is checked, and only a script, an interpreter, a package manager and the like. In a project's file
    with no `allowed-tools` this is info, since the team may keep the rule in personal settings.

    Afterwards: the command runs without approval whenever the skill or the command is used.

    Bad:
        # .claude/commands/review.md
        ---
        allowed-tools: Bash(git diff:*)
        ---
        Review this pull request: !`gh pr view`

    Good:
        # .claude/commands/review.md
        ---
        allowed-tools: Bash(git diff:*), Bash(gh pr view:*)
        ---
        Review this pull request: !`gh pr view`
    """
    for load in file.used_loads:
        document, refuses = load.document, load.format.quirks.refuses_command
        if not (
            refuses and isinstance(load.format, EntryFile) and load.has_its_keys and "!`" in document.text
        ):
            continue
        start = context.project.graph.start(load.harness, load.project)
        configs = [] if load.search_path.published else [each.table for each in start.config_files]
        is_meant_to_run = load.search_path.published or "allowed-tools" in document.value
        placeholders = re.compile(load.format.entry.dialect.placeholders.pattern)
        for found in placeholders.finditer(document.text, document.body_start):
            if found["shell"] and refuses(found["shell"], document.value, configs):
                yield Problem(
                    Span(*found.span("shell")),
                    f"no rule allows this command, so {load.harness.title} stops with an error",
                    'add a rule for it to "allowed-tools", with the same quotes',
                    load.harness,
                    None if is_meant_to_run else Severity.INFO,
                    cause=load.path,
                )
