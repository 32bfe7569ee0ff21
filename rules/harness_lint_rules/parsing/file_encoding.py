from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Fix, Problem, Safety, Severity, rule
from harness_lint.syntax.changes import TextChange
from harness_lint.syntax.faults import FaultKind
from harness_lint.syntax.text import START_OF_FILE, Span
from harness_lint_rules.parsing.faults import problems_of

_WITHOUT_BOM = "save the file as UTF-8 without BOM"
_DROP_BOM = Fix(TextChange([], drops_bom=True))


@rule("FILE_ENCODING", Severity.ERROR, fixes=Safety.UNSAFE)
def file_encoding(file: File, context: Context) -> Iterator[Problem]:
    """A file is not UTF-8, or has a BOM or a line ending that breaks it.

    The harness gets garbled text, skips the file, or cannot run the script.

    A BOM counts in Codex's skills and `hooks.json`, in Gemini CLI's settings, in GitHub Copilot's hook files
    and `.github/mcp.json`, in a Claude Code plugin's files of hooks and servers, and before the `#!` of a
    hook's script.
    CRLF counts only in that `#!` line, and not if git has the script with LF.

    The fix deletes the BOM, and gives the script LF endings.

    Afterwards: the harness reads the text as it was written.

    Bad:
        # .codex/hooks.json
        {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh check.sh"}]}]}}
        $ printf '#!/bin/sh\\r\\nnpm test\\r\\n' > check.sh

    Good:
        $ printf '#!/bin/sh\\nnpm test\\n' > check.sh
    """
    yield from problems_of(file, FaultKind.ENCODING, "{harness} cannot read this file: {cause}")
    source = file.source
    for load in file.used_loads if source.has_bom else ():
        if load.place.pitfalls.trips_on_bom:
            message = f"{load.harness.title} cannot read this file: it starts with a byte order mark"
            yield Problem(START_OF_FILE, message, _WITHOUT_BOM, load.harness, fix=_DROP_BOM)
    if not (file.minds_line_endings and source.text.startswith("#!") and source.is_utf8_text):
        return
    first_line = source.lines.around(0)
    if source.has_bom:
        message = "a byte order mark hides this #! line, so the hook cannot rely on its interpreter"
        yield Problem(START_OF_FILE, message, _WITHOUT_BOM, fix=_DROP_BOM)
    elif source.text.startswith("\r\n", first_line.end) and not context.project.has_lf_in_git(file.path):
        yield Problem(
            first_line,
            "this line ends in CRLF, so on Linux and macOS the hook cannot run the script",
            'save it with LF, and keep it so with "text eol=lf" in .gitattributes',
            fix=Fix(TextChange([(Span(0, len(source.text)), source.text.replace("\r\n", "\n"))])),
        )
