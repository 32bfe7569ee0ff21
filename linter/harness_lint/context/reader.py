"""Read an instruction file as a harness does: once, and with what it imports."""

from collections.abc import Iterator
from typing import NamedTuple

from harness_lint.context.part import ContextPart, Import, Role, size_of
from harness_lint.context.start import Start
from harness_lint.formats.imports import imports_written_in, named_from
from harness_lint.manifests.types import InstructionManifest
from harness_lint.secrets.quoting import in_backticks
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import MAX_BYTES
from harness_lint.syntax.markdown import Markdown, PartKind
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Span, with_lf


class Found(NamedTuple):
    """A file, before it is read."""

    part: ContextPart
    source: Source
    path: str
    """As the harness came upon it."""
    body_start: int = 0


class Reader:
    def __init__(self, start: Start) -> None:
        self._start = start
        self._seen: set[str] = set()

    def read(self, found: Found, hops: int = 0, room: int | None = None) -> Iterator[ContextPart]:
        """`room` is how many bytes of it the harness takes."""
        part, source, path, body_start = found
        if source.path in self._seen:
            return
        if loss := part.loss or self._why_skipped(source, path, hops):
            yield part.lost(loss)
            return
        self._seen.add(source.path)
        text, start = with_lf(source.text), len(with_lf(source.text[:body_start]))
        kept = Source(path, text[start:]).data[:room].decode("utf-8", "ignore")
        blank = kept.rfind("\n", 0, len(kept) - len(kept.lstrip())) + 1
        if self._start.harness.startup.drops_comments and _has_comments(kept):
            part = part.noting("its blocks of HTML comments do not reach the model")
        yield part._replace(
            line=text.count("\n", 0, start + blank) + 1,
            text=self._start.quoter.prose(text, Span(start + blank, start + len(kept))),
            size=size_of(kept),
            dropped=size_of(text[start + len(kept) :].rstrip()),
            imports=self.imports_of(found, hops),
        )

    def imports_of(self, found: Found, hops: int = 0) -> list[Import]:
        harness, source = self._start.harness, found.source
        imports = []
        document = Document(source.text, {})
        document.body_start = found.body_start
        for at, name, _ in imports_written_in(document, harness.imports):
            # Through a link, the name may start from either end of it.
            paths = (named_from(each, name) for each in (source.path, found.path))
            if inner := next(filter(None, (self.named(path, "imported by", source) for path in paths)), None):
                line = source.line_at(at.start) if harness.startup.splices_imports else None
                imports += [Import(part, line) for part in self.read(inner, hops + 1)]
        return imports

    def named(self, path: str, how: str, namer: Source) -> Found | None:
        source = self._start.get(path)
        if not source or source.is_binary:
            return None
        return Found(
            ContextPart(Role.INSTRUCTION, "", source.path, notes=(f"{how} {in_backticks(namer.path)}",)),
            source,
            path,
        )

    def _why_skipped(self, source: Source, path: str, hops: int) -> str:
        harness = self._start.harness
        if harness.imports and hops > harness.imports.hops:
            return f"imports are followed only {harness.imports.hops} files deep"
        if source.size > (largest := harness.largest_instruction or MAX_BYTES):
            return f"it is larger than {largest >> 20} MiB"
        return self._start.why_left_out(InstructionManifest, path)


def _has_comments(text: str) -> bool:
    return "<!--" in text and any(part.kind is PartKind.COMMENT for part in Markdown(text).parts)
