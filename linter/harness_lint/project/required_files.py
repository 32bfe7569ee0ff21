"""Parse a file without which the run cannot go on, such as the config or the baseline."""

from harness_lint.errors import RunError
from harness_lint.syntax.document import Document, Syntax
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source


def parse_or_stop(source: Source, syntax: Syntax, remedy: str = "") -> Document:
    """Parse the file, or raise RunError with the line and the cause."""
    document = source.parse(syntax)
    if isinstance(document, Fault):
        line = source.line_at(document.span.start)
        raise RunError(f"{source.path}:{line} does not parse: {document.cause}; {remedy or document.remedy}")
    return document
