"""The terms in which a harness says what it ignores, refuses or misreads in one kind of file."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from harness_lint.manifests.types import Manifest
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.schema import Schema
from harness_lint.syntax.changes import Change
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.values import KeyPath, Table, Value


class UnsafeSetting(NamedTuple):
    """A setting that takes a protection from everyone who opens the project."""

    pattern: str
    """Dotted keys, in which `*` is any."""
    holds: Callable[[Value, Table], bool]
    """Given the value and the whole file."""
    effect: str
    """With `{harness}`."""
    advice: str
    is_minor: bool = False


class IneffectiveRule(NamedTuple):
    """A permission rule that decides nothing. Its words are ours: they never quote the file."""

    keys: KeyPath
    effect: str
    """With `{harness}`."""
    advice: str
    change: Change | None = None
    is_harmless: bool = False
    """Whether another rule does what this one was meant to."""


class NamedFile(NamedTuple):
    """A setting whose strings are paths of files that the harness reads."""

    pattern: str
    """Dotted keys, in which `*` stands for any key."""
    effect: str | None
    """What the harness does if the file is missing. With None, a missing file is not reported."""
    holds: type[Manifest] | None = None
    """What the file is, such as instructions or an agent. Any other file is only searched for secrets."""
    from_project: bool = False
    """Whether the path starts from the project's folder, and not from that of the config file."""
    only: str = ".*"
    """A regular expression for the strings that are paths."""


class NamedPath(NamedTuple):
    """One string in a config that names a file or a folder."""

    keys: KeyPath
    name: str
    """The path as it is written."""
    path: str
    """The path from the root."""
    effect: str | None
    """What the harness does if nothing is there. With None, that is not reported."""
    may_be_built: bool = False
    refusal: tuple[str, str] | None = None
    """Why the harness refuses the path even if it exists, and what to do about that."""
    holds: type[Manifest] | None = None


class DescriptionLimit(NamedTuple):
    """How much of a skill the model is told before it chooses one."""

    keys: Sequence[str]
    characters: int


class Quirks(NamedTuple):
    schema: Schema | None = None
    variant: Callable[[Table], Schema | None] = lambda table: None
    """The schema that takes its place for some files."""
    unsafe_settings: Sequence[UnsafeSetting] = ()
    ineffective_rules: Callable[[Table], Iterable[IneffectiveRule]] = lambda config: ()
    named_files: Sequence[NamedFile] = ()
    named_paths: Callable[[Table, FoundFile], Iterable[NamedPath]] = lambda config, site: ()
    """Those that take more than a pattern to find."""
    credential_keys: Sequence[str] = ()
    """Patterns of keys, outside the servers, whose values are often references to variables."""
    rejects_bom: bool = False
    rejects_invalid_utf8: bool = False
    """Whether it refuses a file that is not valid UTF-8, where others garble only those characters."""
    reads_utf16: bool = False
    rejects: Callable[[Document], Fault | None] = lambda document: None
    """What our parser takes, and its own does not."""
    tolerated_yaml: str | None = None
    """A pattern for the entries that it reads although they are not YAML. None if it expects no YAML."""
    description_limit: DescriptionLimit | None = None
    longest_body: int | None = None
    """In characters."""
