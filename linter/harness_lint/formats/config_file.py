"""A config file. Its sections, such as hooks and MCP servers, become manifests. Its other settings do not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from harness_lint.formats.file_format import FileFormat
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.results import Exported, Imported
from harness_lint.formats.section import Section
from harness_lint.manifests.redaction import public_keys
from harness_lint.manifests.sharing import shared_table
from harness_lint.manifests.types import Manifest
from harness_lint.syntax.document import PLAIN_TEXT, Document
from harness_lint.syntax.values import Table, placed


@dataclass(kw_only=True, eq=False, repr=False)
class ConfigFile(FileFormat):
    """The format of one config file, such as `.claude/settings.json`."""

    own_keys: Table = field(default_factory=dict)
    """Top-level keys that are part of the format, such as a version, with their values in a new file."""
    required_lists: Sequence[tuple[str, ...]] = ()
    """The keys of the lists that a conversion writes even if they are empty."""
    sections_are_optional: bool = False
    instruction_keys: Sequence[str] = ()
    """Dotted keys whose values are paths or globs of more instruction files."""
    instruction_name_keys: Sequence[str] = ()
    """Dotted keys whose values are names of more instruction files, in any folder."""
    access_keys: Sequence[str] = ()
    """Dotted keys outside the sections that say what the agent may do, or that add tools."""
    as_settings: Callable[[Document], Document | None] = lambda document: document
    """Returns the file with the keys that `settings` describe, or None if they cannot be told."""

    @property
    def shares_skipped_hooks(self) -> bool:
        return any(isinstance(section, HookSection) and section.shares_skipped for section in self.sections)

    def read(self, document: Document, into: Imported) -> None:
        if self.syntax is PLAIN_TEXT:  # a language of the harness's own, which has no keys
            return
        config = document.value
        governed = self._governed_keys(config)
        if not config:
            into.warn("EMPTY_CONFIG", "the file holds no keys")
        elif empty := [section.key for section in self.sections if section.is_empty(config)]:
            into.warn("EMPTY_CONFIG", f"no entries under {', '.join(empty)}")
        elif governed.keys().isdisjoint(config) and not self.sections_are_optional:
            into.warn("EMPTY_CONFIG", f"the file has none of {', '.join(governed)}")
        if extra := self.extra_keys(config):
            into.warn("CONFIG_EXTRA_KEYS", ", ".join(extra))
        if document.normalized() != document.text:
            into.warn("CANONICAL_NORMALIZATION", "the file is not in canonical form")
        for section in self.sections:
            section.read(config, into)

    def write(self, document: Document, manifests: Sequence[Manifest], into: Exported) -> None:
        config = document.value
        for section in self.filled_sections(config):
            table, manifests = section.write(document.value, manifests, into)
            config = placed(config, section.keys, table)
        for manifest in manifests:
            into.warn("NO_HARNESS_PROJECTION", f"the source file has no entry for a {manifest.kind}")
        into.files[into.found.path] = into.found.source.encode(document.render(config))

    def shared(self, document: Document) -> str:
        """Return only the sections, without the file's other settings, comments or layout."""
        source = document.value
        config = shared_table({key: source[key] for key in self.own_keys if key in source})
        config |= {key: {} for key in self._governed_keys(source) if key in source}
        for section in self.filled_sections(source):
            config = placed(config, section.keys, section.shared(source))
        return document.as_new_file({key: config[key] for key in source if key in config})

    def extra_keys(self, config: Table) -> list[str]:
        known = {*self.own_keys, *self._governed_keys(config)}
        return [key for key in public_keys(config) if key not in known]

    def filled_sections(self, config: Table) -> list[Section]:
        return [section for section in self.sections if section.has_entries(config)]

    def _governed_keys(self, config: Table) -> dict[str, None]:
        return dict.fromkeys(key for section in self.sections for key in section.top_keys(config))


UNKNOWN_SETTINGS = ConfigFile(syntax=PLAIN_TEXT, as_settings=lambda document: None)
"""A file that runs code or allows something, in a format that we do not read."""
