"""The state of one primitive's conversion: its notes, and the variables that replace its secrets."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from harness_lint.adapters.errors import NotConvertibleError
from harness_lint.conversion.variables import Variables
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.items import Item
from harness_lint.harnesses.harness import Harness
from harness_lint.secrets.secret import Secret
from harness_lint.spec.denials import Denial
from harness_lint.spec.dialects import SwitchesOff
from harness_lint.syntax.text import splice
from harness_lint.syntax.values import Table


@dataclass
class ItemConversion:
    item: Item
    target: Harness
    variables: Variables
    configs: Sequence[tuple[HarnessFile, Table]]
    """The config files of both harnesses in the item's project, with their values."""
    for_a_sync: bool = False
    """Whether the conversion is part of a sync, which imports where it can, and carries deny rules."""
    denials: Mapping[Denial, str] = field(default_factory=dict)
    """What the project's deny rules forbid, each with its file. An MCP server or an agent may repeat it."""
    more_sources: list[str] = field(default_factory=list)
    """The files of the deny rules that the copy repeats."""
    notes: list[str] = field(default_factory=list)
    to_set: list[str] = field(default_factory=list)
    """The environment variables that replace secrets, and that the user must set."""
    gaps: list[str] = field(default_factory=list)
    """The notes that say where a hook no longer runs."""

    @property
    def source(self) -> Harness:
        return self.item.file.harness

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def note_gap(self, sentence: str) -> None:
        self.note(sentence)
        self.gaps.append(sentence)

    def note_if_loaded_twice(self, path: str) -> None:
        search_path = self.source.search_path_of(path)
        if search_path and not search_path.ownership.is_fallback:
            self.note(f"{self.source.title} loads {path} too, so keep only one of the two")

    def note_what_is_hidden_by(self, path: str) -> None:
        for config, _ in self.configs:
            if config.search_path.hidden_by and config.project + config.search_path.hidden_by == path:
                title = config.harness.title
                self.note(f"beside {path}, {title} does not read {config.path}, so move the rest of that too")

    def require_switched_on(self, switches_off: SwitchesOff, names: Collection[str]) -> None:
        for harness_file, config in self.configs:
            if harness_file.harness is self.source and switches_off(config, names):
                raise NotConvertibleError(f"{harness_file.path} switches it off")

    def secrets_in(self, text: str, label: str = "") -> list[Secret]:
        """Find the secrets in a text. `label` is the key or the flag that comes before the text."""
        return self.variables.secrets_in(text, label, self.item.file.source)

    def variable_for(self, secret: Secret, text: str) -> str:
        """Choose the variable that replaces a secret in the text, and record that the user must set it."""
        owner = self.item.name if self.item.kind == "server" else ""
        name = self.variables.name_for(secret, secret.span.of(text), owner)
        self.to_set.append(name)
        return name

    def without_secrets(self, text: str, label: str = "") -> str:
        """Return prose or code with each secret replaced by the name of a variable."""
        secrets = self.secrets_in(text, label)
        return splice(text, [(each.span, f"${{{self.variable_for(each, text)}}}") for each in secrets])
