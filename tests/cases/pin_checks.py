"""What `pin` must do for any project: leave no finding about pins, settle at once, and touch nothing else."""

from harness_lint.harnesses import HARNESSES
from harness_lint.project.own_files import PINS_FOLDER
from tests.support.projects import harness_lint, snapshot


def check_pins(root, outputs):
    """Pin the project, and yield what is wrong. The pins, the contexts and the matrix join `outputs`."""
    outputs += [harness_lint(root, "context", "--harness", harness).output for harness in HARNESSES]
    outputs += [harness_lint(root, "matrix", "--format", form).output for form in ("text", "json")]
    before, run = snapshot(root), harness_lint(root, "pin")
    after = snapshot(root)
    outputs += [
        run.output,
        *(after[path][1].decode(errors="replace") for path in after if before.get(path) != after[path]),
    ]
    changed = [path for path in {*before, *after} if before.get(path) != after.get(path)]
    yield from (f"pin changed {path}" for path in changed if run.status or not path.startswith(PINS_FOLDER))
    if run.status:
        return
    report = harness_lint(root, "--format", "json", "--no-baseline", "--select", "PIN_DRIFT,PIN_INVALID").json
    # A file that `pin` did not write is not its to delete.
    yield from (
        f"after pin: {each['message']}" for each in report["findings"] if _is_ours(each["path"], after)
    )
    harness_lint(root, "pin")
    if snapshot(root) != after:
        yield "a second pin changed a file"


def _is_ours(path, files):
    return not path.startswith(PINS_FOLDER) or b"Generated, do not edit" in files[path][1]
