"""YAML files. They are read and get small edits, but are never written anew."""

from harness_lint.syntax.document import Document, Syntax
from harness_lint.syntax.faults import Fault, FaultKind, UnreadableError, common_mistake_at
from harness_lint.syntax.text import Span
from harness_lint.syntax.yaml_reader import NotYamlError, read_yaml

_REMEDY = "check the indent, and quote a value that holds `: ` or starts with a symbol"


class YamlDocument(Document):
    def __init__(self, text: str) -> None:
        try:
            value, root, self.duplicates = read_yaml(text, 0)
        except NotYamlError as error:
            at = min(error.offset, len(text) - 1)
            fault = Fault(FaultKind.YAML, Span(at, at + 1), "it is not YAML", _REMEDY)
            raise UnreadableError(common_mistake_at(text, at, FaultKind.YAML) or fault) from None
        if not isinstance(value, dict | None):
            cause, remedy = "the top level has no keys", "write `key: value` lines"
            raise UnreadableError(Fault(FaultKind.YAML, Span(0, 1), cause, remedy))
        super().__init__(text, value or {}, root)
        self.body_start = len(text)


YAML = Syntax(FaultKind.YAML, YamlDocument)
