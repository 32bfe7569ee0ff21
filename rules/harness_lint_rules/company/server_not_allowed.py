from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, quoted, rule
from harness_lint.formats.servers import ServerSection, servers_in
from harness_lint.harnesses import HARNESSES
from harness_lint_rules.company._addresses import addresses_of, matches


@rule("SERVER_NOT_ALLOWED", Severity.ERROR, security_severity=7.0)
def server_not_allowed(file: File, context: Context) -> Iterator[Problem]:
    """An MCP server is not among those that your company allows.

    A server gets the agent's prompts and data, and one that is a program runs on everyone's machine.

    The rule runs with `--enforce FILE`, if that file has `servers`. A server is matched by its URL, or by its
    program and arguments, and never by its name. One that is switched off counts too.

    Afterwards: the repository uses only servers that the company has approved.

    Bad:
        # company.toml
        servers = ["https://*.example.com/*"]
        # .cursor/mcp.json
        {"mcpServers": {"wiki": {"url": "https://wiki.example.net/mcp"}}}

    Good:
        # .cursor/mcp.json
        {"mcpServers": {"wiki": {"url": "https://wiki.example.com/mcp"}}}
    """
    if (patterns := context.project.company.servers) is None:
        return
    for load in file.loads:
        # Even a harness that the repository does not use may be some colleague's.
        others = (HARNESSES[name].search_path_of(load.path) for name in load.found.compatible)
        formats = [load.format, *(each.format for each in others if each)]
        sections = [each for one in formats for each in one.sections if isinstance(each, ServerSection)]
        for server in servers_in(sections, load.document.value, load.found):
            for key, words in addresses_of(server):
                if not any(matches(pattern, words) for pattern in patterns):
                    yield Problem(
                        load.document.key_span((*server.keys, key)),
                        f"the MCP server {quoted(server.name)} is not on your company's list of servers",
                        "remove it, or ask for its address to be added to `servers` in the company's rules",
                        load.harness,
                    )
