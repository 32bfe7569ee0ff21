"""The settings that run code or allow something in the same way in several harnesses."""

from harness_lint.spec import access
from harness_lint.spec.access import Runs, Scale
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import Value

_LOADS_CODE = regex(
    r"(?i)(?:LD|DYLD|GIT|NPM_CONFIG|PERL5?|PYTHON|RUBY).*|ENV|BASH_ENV|HOME|VISUAL|.*(?:SHELL|SANDBOX|PERMISSION).*"
    r"|.*(?:PATH|DIR|FILE|OPTIONS|OPTS|COMMAND|WRAPPER|EDITOR|PAGER|BROWSER|PROXY|URL|HOST|ENDPOINT|UNAUTHORIZED)"
)
_PATH_OR_COMMAND = regex(r"[/\\$`]|^-| -")


def variables(pattern: str) -> Runs:
    """Describe environment variables. Some, such as `NODE_OPTIONS`, load code or redirect the traffic."""

    def may_load_code(name: str, value: Value) -> bool:
        return bool(_LOADS_CODE.fullmatch(name) or _PATH_OR_COMMAND.search(str(value)))

    return Runs(pattern, may_load_code)


# `false` also switches off a plugin that a person's own settings switch on.
PLUGINS = (Scale("enabledPlugins.*", [False, None, True], runs=True), Runs("extraKnownMarketplaces.*"))
USER_ONLY = access.switches("disable-model-invocation", wider=False, default=False)

_OF_A_PLUGIN = (
    "hooks mcpServers lspServers monitors experimental dependencies settings channels apps workflows"
)
MANIFEST = access.runs(_OF_A_PLUGIN)
MARKETPLACE = (
    *access.runs(" ".join(f"plugins.*.{key}" for key in ("source", *_OF_A_PLUGIN.split()))),
    *access.unranked("metadata.pluginRoot allowCrossMarketplaceDependenciesOn plugins.*.policy"),
)
