"""The terms in which a harness says how it spells each kind of primitive."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import Enum
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from harness_lint.spec.events import EventKind
from harness_lint.spec.traits import Trait, TraitKey
from harness_lint.syntax.values import KeyPath, Table

_NONE: Mapping[Any, Any] = MappingProxyType({})

SwitchesOff: TypeAlias = Callable[[Table, Collection[str]], bool]
"""Whether a config file switches off the hook or the server that goes by one of these names."""


class Placeholders(NamedTuple):
    """What a harness fills into the body of a command or a skill."""

    pattern: str = "(?!)"
    """Each group is called after a field below, or `own` for what no other harness has. `_` may follow."""
    arguments: str | None = None
    position: str | None = None
    """With N for the number."""
    shell: str | None = None
    """With COMMAND."""
    file: str = "@PATH"
    first_position: int = 1
    quotes_arguments: bool = False
    """Whether the arguments are made safe before they go into a shell command."""


class EntryDialect(NamedTuple):
    keys: Sequence[TraitKey] = ()
    """Beside those that a manifest maps."""
    required: Collection[Trait] = ()
    """A new one is not written without these."""
    implied: Collection[Trait] = ()
    """What holds with no key to say so."""
    fixed: Mapping[str, str] = _NONE
    """What each new one holds, unless it says otherwise."""
    placeholders: Placeholders = Placeholders()
    always_key: str | None = None
    """The switch without which a rule that has no globs applies only on request."""
    in_supporting_files: Callable[[Mapping[str, bytes]], Mapping[Trait, str]] = lambda files: _NONE
    """The switches that a skill's other files turn on, each with its key."""
    every_file: Collection[str] = ("**", "**/**")
    """The globs with which a rule is loaded at the start."""

    def takes_every_file(self, globs: Iterable[str]) -> bool:
        return not self.always_key and all(glob in self.every_file for glob in globs)


class Transport(Enum):
    STDIO = "stdio"
    HTTP = "streamable HTTP"
    SSE = "SSE"


class TransportKey(NamedTuple):
    """One way to say how a server is reached."""

    key: str
    """That of the program or the URL."""
    type: str | None
    transports: Collection[Transport]
    """With several, the harness tries each."""


class ServerDialect(NamedTuple):
    transport_keys: Sequence[TransportKey] = ()
    """In the order in which the harness reads them. The first that has a wire is the one to be written."""
    keys: Sequence[TraitKey] = ()
    argv_is_one_list: bool = False
    has_cwd: bool = False
    name_pattern: str = ".+"
    """For the names that every release takes."""
    named_variables: Callable[[Table], Iterable[tuple[str, KeyPath, str, str]]] = lambda server: ()
    """For each variable that a key names: the key, the keys of the value it gives, a prefix, its name."""
    switches_off: SwitchesOff = lambda config, names: False


class HookDialect(NamedTuple):
    keys: Sequence[TraitKey] = ()
    fixed: Mapping[str, str] = _NONE
    takes_arguments: bool = False
    """Whether `args` makes `command` one program, which is run with no shell."""
    triggers: Mapping[EventKind, Sequence[str]] = _NONE
    """What a matcher is compared with, at the moments where that is a fixed word."""
    exact_names: str = "(?!)"
    """A pattern for the matchers that mean just the names in them, and are not searched for."""
    not_in_a_regex: str = r"\(\?[a-z]+\)"
    """A pattern for what Python's expressions have and its own lack. By default these are JavaScript's."""
    more_tool_events: Collection[str] = ()
    """Those of its own events at which a matcher is compared with a tool's name."""
    ignores_matcher: Collection[str] = ()
    """The events at which a hook runs whatever its matcher."""
    needs_a_regex: Collection[str] = ()
    """The events at which `*` and an empty matcher do not stand for everything, and are refused."""
    filter_key: str | None = None
    """The key of a handler that takes a permission rule, and so works only at a tool."""
    one_trigger_each: bool = False
    """Whether a matcher can name only one of the triggers."""
    root_pattern: str = "(?!)"
    """Each way that a command names the project's folder."""
    root_is_git_top_level: bool = False
    own_variables: str = "(?!)"
    """The names of the other variables that only this harness sets."""
    switches_off: SwitchesOff = lambda config, names: False


class VariableSyntax(NamedTuple):
    """How a config file refers to variables, beside its plain `reference`."""

    pattern: str = "(?!)"
    """Its groups are `name`, `default`, `root`, `home`, `file` and `own`. `_` may follow."""
    with_default: str | None = None
    """With NAME and DEFAULT."""


class ImportDialect(NamedTuple):
    """How a harness follows `@path` imports in its instruction files."""

    hops: int
    """How many files deep it follows them."""
    parses_markdown: bool
    """If so, it finds imports in any text, even as `**@a.md**`, but not in code, comments or HTML.

    If not, an import is any word that starts with `@` and is not between backticks.
    """
