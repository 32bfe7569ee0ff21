import posixpath
from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Load, Problem, Severity, quoted, rule
from harness_lint.formats.commands import argv_of
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import KeyPath

_RUNNERS = ("npx", "bunx", "pnpx", "uvx", "dlx")
_NAMES_THE_PACKAGE = ("-p", "--package", "--from")
_TAKES_NO_VALUE = ("-y", "--yes", "-q", "--quiet", "--silent", "--bun")
_UNPINNED = regex(r"((?:@[\w.-]+/)?\w[\w.-]*)(?:\[[\w,-]+\])?(@(?:latest|next))?")
_NEWEST_COMMIT = regex(r"(?:git\+\w+://[^/]+/|github:)[^@#]+(?:[@#](?:main|master|HEAD))?(?:#\w+=.*)?")


@rule("PROVIDER_UNPINNED", Severity.INFO, security_severity=3.0)
def provider_unpinned(file: File, context: Context) -> Iterator[Problem]:
    """An MCP server is fetched by `npx`, `uvx` or the like with no version or commit.

    Each start may run code that was published a minute ago, with your credentials.

    A package that the project's `package.json` lists passes: the runner takes the installed one.

    Afterwards: everyone runs the same server, and an upgrade is a change that can be reviewed.

    Bad:
        # .mcp.json
        {"mcpServers": {"tracker": {"command": "npx", "args": ["-y", "@example/tracker"]}}}

    Good:
        # .mcp.json
        {"mcpServers": {"tracker": {"command": "npx", "args": ["-y", "@example/tracker@1.4.2"]}}}
    """
    for load in file.used_loads:
        for server in load.servers:
            words = argv_of(server.entry, server.keys) if isinstance(server.entry, dict) else []
            keys, package = _package_among(words) or ((), "")
            unpinned = _UNPINNED.fullmatch(package)
            if unpinned and (unpinned[2] or not _is_a_dependency(load, unpinned[1])):
                message = f"{quoted(package)} has no version, so each start may run new code"
                advice = f"write {quoted(unpinned[1] + '@1.2.3')}, with the version that you use"
                yield Problem(load.document.value_span(keys), message, advice, load.harness)
            elif _NEWEST_COMMIT.fullmatch(package):
                message = f"{quoted(package)} names no commit or tag, so each start may run new code"
                advice = 'end it in one: "@v1.2.3" for uvx, or "#v1.2.3" for npx'
                yield Problem(load.document.value_span(keys), message, advice, load.harness)


def _package_among(words: list[tuple[KeyPath, str]]) -> tuple[KeyPath, str] | None:
    is_fetched = False
    for keys, word in words:
        if is_fetched and word not in (*_TAKES_NO_VALUE, *_NAMES_THE_PACKAGE):
            return keys, word
        is_fetched = is_fetched or posixpath.basename(word).removesuffix(".cmd") in _RUNNERS
    return None


def _is_a_dependency(load: Load, package: str) -> bool:
    manifest = load.found.tree.get(load.project + "package.json")
    return bool(manifest and f'"{package}"' in manifest.searchable.text)
