"""The settings with which Codex runs code, and those that allow or forbid something."""

from harness_lint.formats.config_file import ConfigFile
from harness_lint.harnesses import shared_access
from harness_lint.spec import access
from harness_lint.spec.access import ListKind, RuleList, Scale
from harness_lint.spec.rule_patterns import by_first_words
from harness_lint.syntax.toml_document import TOML

CONFIG = (
    Scale("approval_policy", ["untrusted", (None, "on-request"), "on-failure", "never"]),
    # The default is one of its two neighbors, depending on the folder.
    Scale("sandbox_mode", ["read-only", None, "workspace-write", "danger-full-access"]),
    Scale("web_search", ["disabled", (None, "cached"), "live"]),
    Scale("default_permissions", [":read-only", None, ":workspace", ":danger-full-access"]),
    Scale("approvals_reviewer", [(None, "user"), "auto_review"]),
    *access.allows("sandbox_workspace_write.writable_roots"),
    *access.switches("sandbox_workspace_write.network_access tools.web_search", wider=True, default=False),
    *access.switches(
        "sandbox_workspace_write.exclude_slash_tmp sandbox_workspace_write.exclude_tmpdir_env_var",
        wider=False,
        default=False,
    ),
    Scale("plugins.*.enabled", [False, None, True], runs=True),
    shared_access.variables("shell_environment_policy.set.*"),
    *access.runs("marketplaces.* js_repl_node_path js_repl_node_module_dirs model_providers.*"),
    *access.unranked(
        "shell_environment_policy.set.* agents.*.description agents.*.nickname_candidates", is_harmless=True
    ),
    *access.unranked(
        """shell_environment_policy.* plugins.*.* auto_review allow_login_shell apps
        browser_use computer_use windows projects profile profiles otel openai_base_url chatgpt_base_url
        model_provider experimental_thread_config_endpoint"""
    ),
)
ENABLED_TOOLS = "enabled_tools"
DISABLED_TOOLS = "disabled_tools"
SERVER = (
    *access.switches("enabled", wider=True, default=True),
    *access.allows_only(ENABLED_TOOLS),
    *access.forbids(DISABLED_TOOLS),
    Scale("default_tools_approval_mode", ["prompt", (None, "auto"), "approve"]),
)
FORBIDDEN = RuleList("forbidden", ListKind.FORBIDS, by_first_words)
RULES = (
    *access.allows("allow", by_first_words),
    RuleList("prompt", ListKind.FORBIDS, by_first_words, stricter=FORBIDDEN.pattern),
    FORBIDDEN,
)
SKILL_CONFIG = (
    *access.runs("dependencies"),
    *access.switches("policy.allow_implicit_invocation", wider=True, default=True),
)
OTHER_FILES = {
    ".codex/environments/": ConfigFile(
        syntax=TOML, settings=(*access.unranked("name version", is_harmless=True), *access.runs("*"))
    )
}
