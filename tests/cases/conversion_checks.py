"""What must hold of every conversion, whatever its case asks."""

from collections import Counter

from harness_lint_rules import RULES
from tests.support.projects import harness_lint, snapshot


def check_conversion(untouched, run, arguments, outputs):
    """`untouched` is a copy of the project from before the run. What was written joins `outputs`."""
    before, after = snapshot(untouched), snapshot(run.folder)
    outputs += [content.decode("latin-1") for _, content in _new_lines(before, after)]
    preview = harness_lint(untouched, *(word for word in arguments if word != "--write"))
    if snapshot(untouched) != before:
        yield "it wrote without --write"
    if run.status != 2 and preview.stdout != run.stdout:
        yield "it showed another diff than it applied"
    if gone := before.keys() - after.keys():
        yield f"it removed {min(gone)}"
    if new := _findings(run.folder) - _findings(untouched):
        yield f"what it wrote has the finding {min(new)}"
    again = harness_lint(run.folder, *arguments)
    if snapshot(run.folder) != after or again.stdout:
        yield "a second conversion found more to carry"


def changed_files(untouched, root):
    before = snapshot(untouched)
    return {
        path: content
        for path, (mode, content) in snapshot(root).items()
        if before.get(path) != (mode, content)
    }


def _new_lines(before, after):
    for path, (_, content) in after.items():
        old = set(before.get(path, (0, b""))[1].splitlines())
        yield from ((path, line) for line in content.splitlines() if line not in old)


def _findings(root):
    """A script or an import that is missing was missing before, too."""
    inherited = {rule.code for rule in RULES if rule.blames_other_files}
    findings = harness_lint(root, "--format", "json").json["findings"]
    return Counter(
        (each["code"], each["path"])
        for each in findings
        if each["severity"] != "info" and each["code"] not in inherited
    )
