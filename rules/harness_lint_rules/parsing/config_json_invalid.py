from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Safety, Severity, rule
from harness_lint.syntax.faults import FaultKind
from harness_lint_rules.parsing._faults import problems_of


@rule("CONFIG_JSON_INVALID", Severity.ERROR, fixes=Safety.UNSAFE)
def config_json_invalid(file: File, context: Context) -> Iterator[Problem]:
    """A JSON file does not parse in its harness's dialect.

    The harness drops the whole file, and a headless run does not say so.

    Claude Code and Codex read strict JSON. So does GitHub Copilot in every file but `.vscode/mcp.json`.
    Gemini CLI and Cursor allow comments, and OpenCode and `.vscode/mcp.json` trailing commas too. The top
    level must be an object, but an empty file passes.

    The fix deletes trailing commas, where nothing else is wrong.

    Afterwards: everything in the file takes effect, and the other rules check it.

    Bad:
        # .claude/settings.json
        {"model": "opus",}

    Good:
        # .claude/settings.json
        {"model": "opus"}
    """
    return problems_of(file, FaultKind.JSON, "{harness} cannot read this file: {cause}")
