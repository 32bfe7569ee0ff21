"""The terms in which a harness is described."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from harness_lint.formats.file_format import FileFormat
from harness_lint.manifests.types import CommandManifest, Manifest
from harness_lint.spec.events import EventKind
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.path_pattern import PathMatch, PathPattern
from harness_lint.spec.permissions import PermissionFormat
from harness_lint.spec.schema import COUNT
from harness_lint.spec.tools import ToolNames
from harness_lint.syntax.values import Table
from harness_lint.tree.tree import Tree


class SearchPath:
    """One location that a harness loads, and how it reads what it finds there."""

    def __init__(
        self,
        pattern: str,
        file_format: FileFormat,
        *,
        borrowed: bool = False,
        preferred: bool = False,
        personal: bool = False,
        sometimes_shared: bool = False,
        published: bool = False,
        needs_import: bool = False,
        root_only: bool = False,
        inherited: bool = True,
        load_order: int = 0,
        foreign_beside: str | None = None,
        unless_beside: str | None = None,
        unless_name_starts: str | None = None,
    ) -> None:
        self.location = PathPattern(pattern)
        self.format = file_format
        self.borrowed = borrowed
        """Whether the location is shared or another harness's, and so does not show that this one is used."""
        self.preferred = preferred
        """Whether a new file goes here, and not to the first location of its kind."""
        self.personal = personal
        """Whether the file is meant for one person, and to stay out of git."""
        self.sometimes_shared = sometimes_shared
        """Whether some teams commit such a personal file on purpose."""
        self.published = published
        """Whether the file is for others to install, and so no part of this repository's own set-up."""
        self.needs_import = needs_import
        """Whether the harness is sure to load it only if another instruction file imports it."""
        self.root_only = root_only
        self.inherited = inherited
        """Whether the harness loads it when it starts in a folder below."""
        self.load_order = load_order
        """A folder's instructions load by this, and then by their paths."""
        self.foreign_beside = foreign_beside
        """The name of a file that marks its folder as another tool's, which reads this file its own way."""
        self.unless_beside = unless_beside
        self.unless_name_starts = unless_name_starts

    def skips(self, name: str) -> bool:
        return bool(self.unless_name_starts and name.startswith(self.unless_name_starts))

    @property
    def is_a_fallback(self) -> bool:
        """Whether it loads by itself only for want of the harness's other instruction files."""
        return self.needs_import or bool(self.unless_beside)


class WrongPath:
    """A location where people put a file that the harness never loads."""

    def __init__(
        self, pattern: str, right: str, *, root_only: bool = False, borrowed: bool = False, advice: str = ""
    ) -> None:
        self.location = PathPattern(pattern)
        self.right = PathPattern(right)
        """Where it belongs."""
        self.root_only = root_only
        """Whether, in any other folder, a file of this name is more likely a page of documentation."""
        self.borrowed = borrowed
        """Whether other tools keep files there too, so that it counts only where the harness is used."""
        self.advice = advice
        """What to do in place of moving it, where it may well be left out on purpose."""

    @property
    def is_for_the_home_folder(self) -> bool:
        return self.right.top == "~"


PluginFile: TypeAlias = tuple[SearchPath, str, PathMatch]
"""A file's lookup, its path, and that path taken apart."""


class Plugin(NamedTuple):
    root: str
    """As a spot's `project` spells it."""
    files: Iterable[PluginFile]


class PluginFormat(NamedTuple):
    """How a harness finds the packages that a repository publishes for it."""

    search_paths: Sequence[SearchPath]
    """From a plugin's folder, unless its manifest says otherwise."""
    wrong_paths: Sequence[WrongPath]
    """From there too."""
    root: str
    """How a plugin names its own folder."""
    find: Callable[[Iterable[FoundFile], Tree], Iterable[Plugin]]
    """Given the files that the harness's published lookups match."""


class InstructionLimit(NamedTuple):
    """The size past which a harness cuts off the instructions from the root down to one folder."""

    size: int
    key: str
    """That of the setting that changes it."""

    def size_under(self, configs: Iterable[Table]) -> int:
        """Given the configs from the root down."""
        sizes = [config[self.key] for config in configs if COUNT.accepts(config.get(self.key))]
        return int(sizes[-1]) if sizes else self.size


class Startup(NamedTuple):
    """How a harness puts together what it finds from the root down to the folder where it starts."""

    nearest_first: bool = False
    """Whether the instructions of that folder come before those above it."""
    one_per_folder: bool = False
    """Whether of a folder's instruction files it takes only that of the earliest lookup."""
    splices_imports: bool = False
    """Whether an imported file takes the place of its import, and does not follow the file that has it."""
    drops_comments: bool = False
    prompt_file_key: str = ""
    """That of the setting whose file takes the place of the vendor's prompt."""
    prompt_key: str = ""
    """That of the setting whose text is instructions."""
    goes_by_path: Collection[type[Manifest]] = (CommandManifest,)
    """The kinds that it lists under their paths, whatever their `name`."""
    describes_by_first_line: bool = False
    """Whether the body's first line stands in for a skill's or a command's missing description."""
    nearest_wins: Collection[type[Manifest]] = ()
    """The kinds of which one hides its namesakes in the folders above."""
    skills_beat_commands: bool = False
    disables: Callable[[Table, type[Manifest], str], bool] = lambda config, kind, name: False
    """Whether a config switches off what has this kind and name. An instruction's name is its path."""


class Harness(NamedTuple):
    id: str
    title: str
    checked_against: str | None
    """The release on which its facts were tried. Without one, what rests on them is at most a warning."""
    search_paths: Sequence[SearchPath]
    """The first that matches a path takes it."""
    events: Mapping[str, EventKind | None]
    """Every event that it fires, each moment's main name first. None marks one that no other harness has."""
    tools: ToolNames
    permissions: PermissionFormat | None
    """None if it has no file for them."""
    tools_in_lists: ToolNames | None = None
    """The names in an agent's list of tools, if a hook's matcher sees others."""
    root_in_hooks: str = "."
    """How a hook's command names the project's folder."""
    startup: Startup = Startup()
    import_hops: int = 0
    """How many files deep `@path` in an instruction file loads that file too."""
    instruction_limit: InstructionLimit | None = None
    largest_instruction: int | None = None
    """The size past which it skips an instruction file."""
    one_per_name: Collection[type[Manifest]] = ()
    """The kinds of which it loads only one, where two have the same `name`."""
    first_skill_wins: bool = False
    """Whether, of two skills with one name, it loads only that of the earlier lookup."""
    hook_code: Sequence[PathPattern] = ()
    """Scripts that it runs without being told to in a config."""
    wrong_paths: Sequence[WrongPath] = ()
    plugins: PluginFormat | None = None
    shared_folders: Collection[str] = ()
    """Those of its top folders that are mostly other tools'."""
    sometimes_reads: Sequence[PathPattern] = ()
    """Other harnesses' files that only some of its programs load. Their owners answer for them."""

    @property
    def agent_tools(self) -> ToolNames:
        return self.tools_in_lists or self.tools

    @property
    def locations(self) -> list[PathPattern]:
        """Where it looks, and where people think that it does."""
        return [*(each.location for each in self.search_paths), *(each.location for each in self.wrong_paths)]

    def search_path_of(self, path: str) -> SearchPath | None:
        return next(
            (search_path for search_path in self.search_paths if search_path.location.match(path)), None
        )

    def event_for(self, event_kind: EventKind | None) -> str | None:
        return next((name for name, own in self.events.items() if event_kind and own is event_kind), None)

    def main_name(self, event: str) -> str:
        return self.event_for(self.events.get(event)) or event
