"""How Cursor reads each kind of file."""

from harness_lint.formats.commands import Use
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.entry_format import Entry
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.servers import ServerSection
from harness_lint.harnesses.cursor import keys
from harness_lint.harnesses.shared import (
    DESCRIPTION,
    HTTP_TYPES,
    MODEL,
    NAME,
    NAME_AND_DESCRIPTION,
    RELEVANT_FILES,
    SKILL_KEYS,
    USER_ONLY,
    judge_as_an_editor,
)
from harness_lint.manifests.types import AgentManifest, CommandManifest, InstructionManifest, SkillManifest
from harness_lint.spec import fields, traits
from harness_lint.spec.dialects import EntrySpelling, HookSpelling, References, Route, ServerSpelling, Wire
from harness_lint.spec.events import Moment
from harness_lint.spec.traits import Trait
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS

EVENTS = {
    "sessionStart": Moment.SESSION_STARTS,
    "sessionEnd": Moment.SESSION_ENDS,
    "beforeSubmitPrompt": Moment.PROMPT_SENT,
    "preToolUse": Moment.BEFORE_TOOL,
    "postToolUse": Moment.AFTER_TOOL,
    "postToolUseFailure": Moment.TOOL_FAILED,
    "stop": Moment.TURN_ENDS,
    "subagentStart": Moment.SUBAGENT_STARTS,
    "subagentStop": Moment.SUBAGENT_STOPS,
    "preCompact": Moment.BEFORE_COMPACTION,
    "beforeShellExecution": None,
    "afterShellExecution": None,
    "beforeMCPExecution": None,
    "afterMCPExecution": None,
    "beforeReadFile": None,
    "afterFileEdit": None,
    "afterAgentResponse": None,
    "afterAgentThought": None,
    "beforeTabFileRead": None,
    "afterTabFileEdit": None,
    "workspaceOpen": None,
}

_HOOK_SPELLING = HookSpelling(
    keys=(traits.timeout("timeout"), traits.limit("failClosed")),
    root_pattern=r"\$(?:CURSOR|CLAUDE)_PROJECT_DIR\b|\$\{(?:CURSOR|CLAUDE)_PROJECT_DIR\}",
)
HOOKS = ConfigFile(
    syntax=JSON_WITH_COMMENTS,
    sections=[
        HookSection(
            "hooks",
            events=EVENTS,
            handlers=keys.HOOK_HANDLERS,
            group=None,
            shares_skipped=True,
            spelling=_HOOK_SPELLING,
        )
    ],
    pitfalls=keys.HOOKS,
    own_keys={"version": 1},
)
_SERVER_SPELLING = ServerSpelling(
    routes=(
        Route("command", None, [Wire.STDIO]),
        Route("url", None, [Wire.HTTP, Wire.SSE]),
        *(Route("url", kind, [Wire.HTTP]) for kind in HTTP_TYPES),
        Route("url", "sse", [Wire.SSE]),
    ),
    keys=[traits.limit("disabled")],
)
MCP = ConfigFile(
    syntax=JSON_WITH_COMMENTS,
    sections=[
        ServerSection(
            "mcpServers",
            judge=judge_as_an_editor,
            path_keys=("cwd", "envFile"),
            spelling=_SERVER_SPELLING,
            schema=keys.SERVER,
            splits_command=True,
        )
    ],
    pitfalls=keys.MCP,
    reference="${env:NAME}",
    references=References(
        r"\$\{(?:env:(?P<name>\w+)|(?P<root>workspaceFolder)|(?P<home>userHome)"
        r"|(?P<own>workspaceFolderBasename|pathSeparator|/))\}"
    ),
    expanded=[f"mcpServers.*.{key}" for key in ("command", "args", "env", "url", "headers", "auth")],
    root_in_servers="${workspaceFolder}",
)
PERMISSIONS = ConfigFile(
    syntax=JSON_WITH_COMMENTS,
    sections_are_optional=True,
    pitfalls=keys.PERMISSIONS,
    access_keys=("mcpAllowlist", "terminalAllowlist", "autoRun"),
    readings={"terminalAllowlist": Use.COMMAND_PATTERN},
)
SKILL = EntryFile(
    entry=Entry(
        SkillManifest,
        (NAME, DESCRIPTION),
        spelling=EntrySpelling((*SKILL_KEYS, USER_ONLY, RELEVANT_FILES), NAME_AND_DESCRIPTION),
    ),
    pitfalls=keys.SKILL,
)
RULE = EntryFile(
    entry=Entry(
        InstructionManifest,
        [fields.globs("globs", is_yaml=False)],
        spelling=EntrySpelling([traits.plain("description", Trait.DESCRIPTION)], always_key="alwaysApply"),
    ),
    pitfalls=keys.RULE,
    reads_by_line=True,
)
COMMAND = EntryFile(entry=Entry(CommandManifest, [DESCRIPTION]), reads_by_line=True)
AGENT = EntryFile(
    entry=Entry(
        AgentManifest,
        (NAME, DESCRIPTION, MODEL),
        access_keys=["readonly"],
        spelling=EntrySpelling([traits.switch("readonly", Trait.READ_ONLY), traits.idle("model", "inherit")]),
    ),
    pitfalls=keys.AGENT,
    reads_by_line=True,
)
