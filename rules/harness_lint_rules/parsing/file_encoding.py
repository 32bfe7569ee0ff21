from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Fix, Problem, Safety, Severity, rule
from harness_lint.formats.commands import POSIX_SHELL
from harness_lint.syntax.changes import TextChange
from harness_lint.syntax.faults import FaultKind
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import START_OF_FILE, Span
from harness_lint_rules.parsing._faults import problems_of

_WITHOUT_BOM = "save the file as UTF-8 without BOM"
_FOR_A_SHELL = regex(rf"[/ ]{POSIX_SHELL}\b")
_DROP_BOM = Fix(TextChange([], drops_bom=True))


@rule("FILE_ENCODING", Severity.ERROR, fixes=Safety.UNSAFE)
def file_encoding(file: File, context: Context) -> Iterator[Problem]:
    """A file is not UTF-8, or has a BOM or a line ending that breaks it.

    The harness gets garbled text, skips the file, or cannot run the script.

    If the harness still loads the file, this is a warning: most harnesses only garble the bytes that are not
    UTF-8, and a shell script runs in spite of a BOM.

    A BOM counts in Codex's skills and `hooks.json`, in Gemini CLI's settings and commands, in GitHub
    Copilot's hook files and `.github/mcp.json`, in a Claude Code plugin's files of hooks and MCP servers, and
    before the `#!` of a script that a hook or an MCP server runs. CRLF counts only in that `#!` line, and not
    if git stores the script with LF.

    The fix deletes the BOM, and gives the script LF endings.

    Afterwards: the harness reads the text as it was written.

    Bad:
        # .cursor/hooks.json
        {"version": 1, "hooks": {"stop": [{"command": "sh check.sh"}]}}
        $ printf '#!/bin/sh\\r\\nnpm test\\r\\n' > check.sh

    Good:
        $ printf '#!/bin/sh\\nnpm test\\n' > check.sh
    """
    for problem in problems_of(file, FaultKind.ENCODING, "{harness} cannot read this file: {cause}"):
        yield _forgiven(file, problem) or problem
    source = file.source
    for load in file.used_loads if source.has_bom else ():
        if load.format.quirks.rejects_bom:
            message = f"{load.harness.title} cannot read this file: it starts with a byte order mark"
            yield Problem(START_OF_FILE, message, _WITHOUT_BOM, load.harness, fix=_DROP_BOM)
    if not (file.needs_lf and source.text.startswith("#!") and source.is_utf8_text):
        return
    first_line = source.lines.around(0)
    if source.has_bom:
        message = "a byte order mark hides this #! line, so the script does not start with that interpreter"
        # The shell that starts such a script falls back to running it itself.
        severity = Severity.WARNING if _FOR_A_SHELL.search(first_line.of(source.text)) else None
        yield Problem(START_OF_FILE, message, _WITHOUT_BOM, severity=severity, fix=_DROP_BOM)
    elif source.text.startswith("\r\n", first_line.end) and not context.project.tree.has_lf_in_git(file.path):
        yield Problem(
            first_line,
            "this line ends in CRLF, so the script does not start on Linux and macOS",
            'save it with LF, and keep it so with "text eol=lf" in .gitattributes',
            fix=Fix(TextChange([(Span(0, len(source.text)), source.text.replace("\r\n", "\n"))])),
        )


def _forgiven(file: File, problem: Problem) -> Problem | None:
    assert problem.harness
    quirks, title = file.formats[problem.harness.id].quirks, problem.harness.title
    if file.source.is_wide and quirks.reads_utf16:
        message = f"{title} loads this file, but it cannot be checked: {problem.identity}"
    elif not file.source.is_wide and not quirks.rejects_invalid_utf8:
        message = f"{title} garbles a part of this file: {problem.identity}"
    else:
        return None
    return problem._replace(message=message, severity=Severity.WARNING)
