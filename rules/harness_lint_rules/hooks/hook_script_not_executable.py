import shlex
from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, quoted, rule
from harness_lint.secrets.masking import mask
from harness_lint_rules._severity import severity_of_absence

_FOR_WINDOWS = (".bat", ".cmd", ".exe", ".ps1")


@rule("HOOK_SCRIPT_NOT_EXECUTABLE", Severity.ERROR, blames_other_files=True)
def hook_script_not_executable(file: File, context: Context) -> Iterator[Problem]:
    """A hook runs a script that is not executable in git.

    The shell answers "Permission denied" in every fresh checkout, and the harness goes on without the hook.

    The rule reads the file's mode from git's index, so it works on Windows too. A script that is passed to an
    interpreter, as in `sh check.sh`, need not be executable.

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
        for script in (each for each in load.scripts if each.name):
            if (
                script.interpreter
                or script.is_relative_in_plugin
                or script.name.endswith(_FOR_WINDOWS)
                or "chmod" in script.line
            ):
                continue
            source = next(filter(None, map(load.found.tree.get, script.expected_paths)), None)
            if source and source.path not in reported and not context.project.tree.is_executable(source.path):
                reported.add(source.path)
                word = shlex.quote(mask(source.path))
                yield Problem(
                    script.at,
                    f"{quoted(script.name)} is not executable, so this fails each time it is run",
                    f"run: chmod +x {word} && git add --chmod=+x {word}",
                    load.harness,
                    severity_of_absence(file),
                    identity=script.name,
                    other_paths=(source.path,),
                )
