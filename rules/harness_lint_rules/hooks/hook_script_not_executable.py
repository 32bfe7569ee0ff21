import shlex
from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, quoted, rule
from harness_lint.secrets.masking import mask
from harness_lint_rules._severity import severity_of_absence
from harness_lint_rules.hooks._scripts import runs_of

_FOR_WINDOWS = (".bat", ".cmd", ".exe", ".ps1")


@rule("HOOK_SCRIPT_NOT_EXECUTABLE", Severity.ERROR, blames_other_files=True)
def hook_script_not_executable(file: File, context: Context) -> Iterator[Problem]:
    """A hook runs a script that git does not have as executable.

    The shell answers "Permission denied" in every fresh checkout, and the harness goes on without the hook.

    The mode is the one in git's index, so the fault shows on Windows too. A script that is given to an
    interpreter needs none.

    Afterwards: the script runs, perhaps for the first time, so check what it does.

    Bad:
        # .cursor/hooks.json
        {"version": 1, "hooks": {"stop": [{"command": "tools/check.sh"}]}}
        # tools/check.sh
        npm test

    Good:
        $ chmod +x tools/check.sh && git add --chmod=+x tools/check.sh
    """
    reported = set()
    for load in file.used_loads:
        for run in runs_of(load):
            if not run.is_direct or run.is_adrift or run.name.endswith(_FOR_WINDOWS) or "chmod" in run.line:
                continue
            script = next(filter(None, map(load.found.tree.get, run.paths)), None)
            if script and script.path not in reported and not context.project.tree.is_executable(script.path):
                reported.add(script.path)
                word = shlex.quote(mask(script.path))
                yield Problem(
                    run.at,
                    f"{quoted(run.name)} is not executable, so this fails each time it is run",
                    f"run: chmod +x {word} && git add --chmod=+x {word}",
                    load.harness,
                    severity_of_absence(file),
                    identity=run.name,
                    other_paths=(script.path,),
                )
