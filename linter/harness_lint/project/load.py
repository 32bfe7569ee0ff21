"""One harness's reading of a file that parses, with the views of it that rules use."""

from functools import cached_property
from typing import TypeVar

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.scripts import Script, scripts_of
from harness_lint.discovery.server_scripts import ServerScript, scripts_of_servers
from harness_lint.formats.contents import FileContents
from harness_lint.formats.frontmatter import gets_frontmatter
from harness_lint.formats.handlers import Hook
from harness_lint.formats.section import Section
from harness_lint.formats.servers import Server, ServerSection
from harness_lint.spec.schema import COMMENT_KEY
from harness_lint.syntax.document import Document
from harness_lint.syntax.values import items

S = TypeVar("S", bound=Section)


class Load:
    def __init__(self, harness_file: HarnessFile, document: Document, *, is_used: bool) -> None:
        self.harness_file, self.document = harness_file, document
        self.harness, self.search_path, self.format = (
            harness_file.harness,
            harness_file.search_path,
            harness_file.format,
        )
        self.found, self.path, self.project = harness_file.found, harness_file.path, harness_file.project
        self.is_used = is_used
        """Whether the repository uses the harness. If it does not, the harness's quirks cause no finding."""

    @property
    def contents(self) -> FileContents:
        return self.harness_file.contents

    @property
    def root_in_hooks(self) -> str:
        """How a hook in this file refers to the folder of its project, or of its plugin."""
        plugins = self.harness.plugins
        return f'"{plugins.root}"' if plugins and self.search_path.published else self.harness.root_in_hooks

    @property
    def has_its_keys(self) -> bool:
        """Whether the harness gets the keys of the frontmatter."""
        return gets_frontmatter(self.format, self.document, with_quirks=self.is_used)

    @cached_property
    def servers(self) -> list[Server]:
        """The MCP servers, in a config or in frontmatter."""
        return [
            Server(section, keys, entry)
            for section in self.sections(ServerSection)
            for keys, entry in section.located_entries(self.document.value)
            # A key such as "notes" may be a comment, or a server's name.
            if not COMMENT_KEY.fullmatch(str(keys[-1]))
            or any(key in section.schema.keys for key, _ in items(entry))
        ]

    @cached_property
    def hooks(self) -> list[Hook]:
        """The hooks that are well formed, under events that the harness fires."""
        return list(self.harness_file.hooks.values())

    @cached_property
    def scripts(self) -> list[Script]:
        """The scripts that the file's hooks, MCP servers and settings run."""
        return scripts_of(self.harness_file)

    @cached_property
    def server_scripts(self) -> list[ServerScript]:
        """The scripts in the project that the file's MCP servers are sure to run."""
        has_servers = not self.search_path.published and self.format.may_hold_commands(self.found.source)
        return list(scripts_of_servers(self.harness_file)) if has_servers and self.servers else []

    def sections(self, kind: type[S]) -> list[S]:
        return [section for section in self.format.sections if isinstance(section, kind)]
