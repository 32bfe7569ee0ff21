"""Claude Code. Reference: code.claude.com/docs."""

from collections.abc import Sequence
from dataclasses import replace

from harness_lint.harnesses.claude_code import formats, plugins
from harness_lint.harnesses.claude_code.deny_rules import DENY_LIST
from harness_lint.harnesses.claude_code.home import HOME
from harness_lint.harnesses.claude_code.locations import SEARCH_PATHS, WRONG_PATHS
from harness_lint.harnesses.claude_code.policy import PERMISSION_FORMAT
from harness_lint.harnesses.claude_code.tools import TOOLS
from harness_lint.harnesses.harness import Harness, Startup, omits_nothing
from harness_lint.manifests.types import (
    AgentManifest,
    CommandManifest,
    InstructionManifest,
    Manifest,
    ProviderManifest,
    SkillManifest,
)
from harness_lint.spec.agent_hook import AgentHook
from harness_lint.spec.dialects import ImportDialect
from harness_lint.syntax.globs import glob_matcher
from harness_lint.syntax.values import Table, Value, lookup, strings_at


def _excludes(config: Table, kind: type[Manifest], name: str) -> bool:
    """Whether `claudeMdExcludes` switches this off.

    Patterns are matched against absolute paths, so only those that start with `**` can be judged.
    """
    patterns = strings_at(config, "claudeMdExcludes") if kind is InstructionManifest else ()
    return any(each.startswith("**/") and glob_matcher(each)(name) for each in patterns)


def _leaves_out(config: Table, kind: type[Manifest], name: str) -> bool:
    is_off = kind in (SkillManifest, CommandManifest) and _override([config], name) == "off"
    return is_off or _excludes(config, kind, name)


def _override(configs: Sequence[Table], skill: str) -> Value:
    return next(filter(None, (lookup(each, ("skillOverrides", skill)) for each in reversed(configs))), None)


def _in_first_pins(harness: Harness) -> Harness:
    startup = harness.startup._replace(disables=_excludes, main_agent_key="", omits_description=omits_nothing)
    return replace(harness, startup=startup)


HARNESS = Harness(
    id="claude-code",
    title="Claude Code",
    position=1,
    checked_against="2.1.358",
    events=formats.EVENTS,
    root_in_hooks='"$CLAUDE_PROJECT_DIR"',
    tools=TOOLS,
    permissions=PERMISSION_FORMAT,
    search_paths=SEARCH_PATHS,
    home=HOME,
    agent_hook=AgentHook(
        formats.SETTINGS_PATH,
        "PostToolUse",
        "Edit|Write",
        {"timeout": 30},
        path_keys=["tool_input.file_path"],
    ),
    deny_list=DENY_LIST,
    built_in_agents=("general-purpose", "Explore", "Plan"),
    wrong_paths=WRONG_PATHS,
    plugins=plugins.FORMAT,
    startup=Startup(
        reaches_subfolders=True,
        drops_comments=True,
        goes_by_path=(SkillManifest, CommandManifest),
        describes_by_first_line=True,
        nearest_wins=(SkillManifest, CommandManifest, AgentManifest, ProviderManifest),
        skills_beat_commands=True,
        disables=_leaves_out,
        main_agent_key="agent",
        omits_description=lambda configs, name: (
            _override(configs, name) in ("name-only", "user-invocable-only")
        ),
    ),
    imports=ImportDialect(hops=4, parses_markdown=True, expands_home=True),
    largest_instruction=4 << 20,
    one_per_name=[AgentManifest],
    in_first_pins=_in_first_pins,
)
