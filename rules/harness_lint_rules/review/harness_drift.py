from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, quoted, rule
from harness_lint.syntax.text import START_OF_FILE


@rule("HARNESS_DRIFT", Severity.INFO)
def harness_drift(file: File, context: Context) -> Iterator[Problem]:
    """An MCP server or a skill differs between two harnesses' copies.

    One copy was probably edited and the other forgotten, so the same name does two things.

    Two entries are copies if they have the same name in the same project. An MCP server is compared by its
    command or URL, its variables or headers, and its folder, whatever each harness's syntax. Timeouts, tool
    lists and the name of a variable that supplies a value are not compared. A skill is compared by its
    description, its body and the files that both copies have, ignoring white space. The finding is on the
    copy that differs from the most common one.

    Afterwards: every harness gets the same.

    Bad:
        # .mcp.json
        {"mcpServers": {"code": {"command": "code-mcp", "args": ["--read-only"]}}}
        # .codex/config.toml
        [mcp_servers.code]
        command = "code-mcp"

    Good:
        # .codex/config.toml
        [mcp_servers.code]
        command = "code-mcp"
        args = ["--read-only"]
    """
    for item, other, what in context.project.differences.get(file.path, ()):
        kind = "MCP server" if item.kind == "server" else item.kind
        theirs = f"{other.file.harness.title}'s copy, in {quoted(other.path)}"
        yield Problem(
            item.document.key_span(item.keys) if item.keys else START_OF_FILE,
            f"the {kind} {quoted(item.name)} differs in {what} from {theirs}",
            "make the two agree; `harness-lint matrix` shows them side by side",
            identity=f"{item.kind} {item.name}",
            other_paths=(other.path,),
        )
