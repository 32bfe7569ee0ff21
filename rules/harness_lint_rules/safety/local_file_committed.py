import shlex
from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, rule
from harness_lint.secrets.masking import mask_found
from harness_lint.syntax.text import START_OF_FILE
from harness_lint_rules._severity import severity_of_absence


@rule("LOCAL_FILE_COMMITTED", Severity.WARNING, security_severity=4.0, is_about_sharing=True)
def local_file_committed(file: File, context: Context) -> Iterator[Problem]:
    """A file that is meant for one person is tracked by git.

    It overrides the team's settings for everyone. And "always allow" saves whole command lines into
    `settings.local.json`, tokens included, where the next commit picks them up.

    `AGENTS.override.md` is info, since some teams commit it on purpose.

    Afterwards: each person keeps their own, and it stays out of every commit.

    Bad:
        # .claude/settings.local.json
        {"model": "opus"}

    Good:
        # .gitignore
        .claude/settings.local.json
        $ git rm --cached .claude/settings.local.json
    """
    for load in file.loads:
        # The target of a link is shared on purpose.
        if (
            load.search_path.personal
            and load.path == file.path
            and context.project.tree.is_tracked(file.path)
        ):
            yield Problem(
                START_OF_FILE,
                f"this personal file is tracked, so {load.harness.title} applies it for everyone",
                f"list it in .gitignore, and run: git rm --cached {shlex.quote(mask_found(file.path))}",
                load.harness,
                Severity.INFO if load.search_path.sometimes_committed else severity_of_absence(file),
            )
