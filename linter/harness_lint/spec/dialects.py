"""The fields with which a harness package describes its syntax for each kind of primitive."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import Enum
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from harness_lint.spec.access import Setting
from harness_lint.spec.events import EventKind
from harness_lint.spec.traits import Trait, TraitKey
from harness_lint.syntax.values import KeyPath, Table, Value

_NONE: Mapping[Any, Any] = MappingProxyType({})

SwitchesOff: TypeAlias = Callable[[Table, Collection[str]], bool]
"""Whether a config switches off the hook or the MCP server that has one of these names."""


class Placeholders(NamedTuple):
    """What a harness fills into the body of a command or a skill."""

    pattern: str = "(?!)"
    """Matches any placeholder.

    Each group is named after a field below, or `own` if no other harness has it. A repeated name ends in `_`.
    """
    arguments: str | None = None
    position: str | None = None
    """The placeholder for one argument, such as "$N". N stands for the argument's number."""
    shell: str | None = None
    """The placeholder that runs a shell command, such as "!`COMMAND`". COMMAND stands for the command."""
    shell_block: str | None = None
    """The text that opens a block of shell commands, if the harness runs those too."""
    file: str = "@PATH"
    first_position: int = 1
    quotes_arguments: bool = False
    """Whether the harness quotes the arguments before it puts them into a shell command."""


class Applies(Enum):
    """When a harness gives a rule to the model."""

    ALWAYS = "always"
    TO_MATCHING_FILES = "to matching files"
    BY_DESCRIPTION = "when the model chooses it"
    ON_REQUEST = "on request"
    NEVER = "never"


class ModeKey(NamedTuple):
    """The key, such as `alwaysApply`, that says when a rule applies."""

    name: str
    values: Mapping[Applies, Value]
    """The key's value for each mode.

    Where modes share a value, a rule has the first one whose globs or description it supplies.
    """
    default: Value = None
    """The value that an absent or an unknown one stands for."""


class EntryDialect(NamedTuple):
    keys: Sequence[TraitKey] = ()
    """The keys that fill no field of the manifest."""
    required: Collection[Trait] = ()
    """A conversion does not write a new primitive without these."""
    implied: Collection[Trait] = ()
    """The settings that apply although no key says so."""
    fixed: Mapping[str, str] = _NONE
    """The keys and values that a conversion puts into every new primitive, unless its source sets them."""
    every_tool: Sequence[str] = ()
    """The list that gives an agent every tool, for a harness in which one with no list has none."""
    placeholders: Placeholders = Placeholders()
    mode: ModeKey | None = None
    empty_globs_match_nothing: bool = False
    """Whether a rule with an empty list of globs never applies. Otherwise it always does."""
    needs_globs_in: str = ""
    """The program in which a rule with no globs and no description is not applied, if not in all."""
    in_supporting_files: Callable[[Mapping[str, bytes]], Mapping[Trait, str]] = lambda files: _NONE
    """Returns the settings that a skill's supporting files turn on, each with its key."""
    every_file: Collection[str] = ("**", "**/**")
    """The globs that match every file. A rule with one of them is loaded at the start."""


class Transport(Enum):
    STDIO = "stdio"
    HTTP = "streamable HTTP"
    SSE = "SSE"


class TransportKey(NamedTuple):
    """One way in which an entry can say how its MCP server is reached."""

    key: str
    """The key that holds the program or the URL."""
    type: str | None
    transports: Collection[Transport]
    """The transports that the key stands for. If there are several, the harness tries each."""


class ServerDialect(NamedTuple):
    transport_keys: Sequence[TransportKey] = ()
    """In the order in which the harness reads them.

    A conversion writes the first that has the wanted transport.
    """
    keys: Sequence[TraitKey] = ()
    argv_is_one_list: bool = False
    has_cwd: bool = False
    name_pattern: str = ".+"
    """A pattern for the server names that every release accepts."""
    named_variables: Callable[[Table], Iterable[tuple[str, KeyPath, str, str]]] = lambda server: ()
    """Yields each variable that an entry takes by name.

    Each comes as the key, the keys of the value that it supplies, a prefix for that value, and its name.
    """
    switches_off: SwitchesOff = lambda config, names: False
    settings: Sequence[Setting] = ()
    """The keys of an entry that switch the server off, or limit or approve its tools."""


class IgnoredAnswer(NamedTuple):
    """A way for a hook to answer that the harness takes no notice of. The patterns are for any language."""

    pattern: str
    unless: str
    """A pattern for a sign, anywhere in the script, that it also answers in a way that works."""
    cause: str
    advice: str
    only_in_guards: bool = False
    only_at: Sequence[str] = ()
    """The events at which the answer is ignored, if that is not so at every event."""


class HookDialect(NamedTuple):
    keys: Sequence[TraitKey] = ()
    fixed: Mapping[str, str] = _NONE
    takes_arguments: bool = False
    """Whether, with `args`, `command` is the name of one program that is run without a shell."""
    triggers: Mapping[EventKind, Sequence[str]] = _NONE
    """For the events whose matcher is compared with a fixed word, such as "startup": those words."""
    exact_names: str = "(?!)"
    """A pattern for the matchers that the harness compares as exact names, and not as regular expressions."""
    not_in_a_regex: str = r"\(\?[a-z]+\)"
    """A pattern for syntax that Python's regular expressions have and the harness's lack.

    The default is for JavaScript.
    """
    more_tool_events: Collection[str] = ()
    """The harness's own events, beyond the shared ones, whose matcher is compared with a tool's name."""
    path_events: Collection[str] = ()
    """The events whose matcher is a regular expression for a file's path."""
    more_guard_events: Collection[str] = ()
    """The harness's own events, beyond the shared ones, at which a hook can stop what is about to happen."""
    ignores_matcher: Collection[str] = ()
    """The events at which a hook runs whatever its matcher."""
    needs_a_regex: Collection[str] = ()
    """The events at which `*` is an invalid matcher, and does not mean "everything"."""
    refuses_empty_matcher: Collection[str] = ()
    replacing_tools: Mapping[str, Collection[str]] = _NONE
    """Each tool that some models use in place of other tools, with those tools."""
    takes_other_names: Collection[str] | None = None
    """The events at which a matcher can use the tools' `also_known` names, if not at all of them."""
    aliases_match: bool = False
    """Whether such a name matches today's tool for the same job, and is not just that of a retired one."""
    filter_key: str | None = None
    """The handler's key that takes a permission rule, such as `if`.

    It works only at an event about a tool.
    """
    order_key: str = ""
    """The key of a matcher group that makes its handlers run in their order."""
    one_trigger_each: bool = False
    """Whether a matcher can name only one of the triggers."""
    root_pattern: str = "(?!)"
    """A pattern for each way in which a command can refer to the project's folder."""
    root_is_git_top_level: bool = False
    leaves_root_when: str = ""
    """When a hook starts in another folder than the project's, as words for a message. Empty if never."""
    starts_beside_its_file: bool = False
    """Whether a hook starts in the folder of the file that declares it."""
    leaves_root_to_the_shell: bool = False
    """Whether only the shell expands what `root_pattern` matches, so that single quotes keep it as text."""
    quotes_root: str = "(?!)"
    """A pattern for those ways to refer to the project's folder that the harness itself puts in quotes."""
    ignored_answers: Sequence[IgnoredAnswer] = ()
    own_refusal: str = "(?!)"
    """A pattern for a way to refuse that no other harness hears."""
    checks_event_name: bool = False
    """Whether the harness throws away an answer whose `hookEventName` is that of another event."""
    own_variables: str = "(?!)"
    """The names of the other variables that only this harness sets."""
    switches_off: SwitchesOff = lambda config, names: False


class VariableSyntax(NamedTuple):
    """The ways in which a config file can refer to variables, besides its format's plain `reference`."""

    pattern: str = "(?!)"
    """Matches any reference.

    Its groups are `name`, `default`, `root`, `home`, `file` and `own`. A repeated name ends in `_`.
    """
    with_default: str | None = None
    """A reference with a default value, such as "${NAME:-DEFAULT}"."""


class ImportDialect(NamedTuple):
    """How a harness follows `@path` imports in its instruction files."""

    hops: int
    """How many files deep it follows them."""
    parses_markdown: bool
    """If so, it finds imports in any text, even as `**@a.md**`, but not in code, comments or HTML.

    If not, an import is any word that starts with `@` and is not between backticks.
    """
    drops_failed: bool = False
    """Whether it puts an error message in the place of an import that names no file."""
    expands_home: bool = False
    """Whether an import may start with `~/`."""
