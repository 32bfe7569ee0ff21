import re
from collections.abc import Iterator
from functools import cache

from harness_lint.engine.rule import (
    Context,
    File,
    Fix,
    Load,
    Problem,
    Project,
    Safety,
    Severity,
    Span,
    quoted,
    rule,
)
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.imports import imports_written_in, named_from
from harness_lint.syntax.changes import TextChange
from harness_lint.syntax.markdown import PartKind
from harness_lint.syntax.regex import regex
from harness_lint_rules.loading._imports import is_meant_as_a_file

_PACKAGE_OR_HANDLE = regex(r"[A-Za-z][\w./@^~*-]*")
_EXAMPLE_OF_MARKDOWN = regex(r"[`~]{3,} *(?:markdown|md)\b")


@rule("PROSE_MISREAD", Severity.WARNING, fixes=Safety.UNSAFE, merges_from=2)
def prose_misread(file: File, context: Context) -> Iterator[Problem]:
    """The harness takes a part of the text for a command to run, or for a file to import.

    The skill or the command fails or runs something unmeant, or the model gets an error in place of a word.

    Claude Code and OpenCode run what stands between backticks after a `!`, even in an example. In OpenCode
    and in older releases of Claude Code, code that only ends in `!` makes the prose after it run. Gemini CLI
    takes any word that starts with `@` for an import, such as a package's name, and drops it.

    The fix puts such a word in backticks.

    Afterwards: the model gets the text as it is written.

    Bad:
        # GEMINI.md
        Keep @types/node up to date.

    Good:
        # GEMINI.md
        Keep `@types/node` up to date.
    """
    for load in file.used_loads:
        if load.format.holds_instructions:
            yield from _as_imports(load, context.project)
        elif isinstance(load.format, EntryFile) and "!`" in load.document.text:
            yield from _as_commands(load, load.format)


def _as_imports(load: Load, project: Project) -> Iterator[Problem]:
    def is_lost(name: str) -> bool:
        is_a_word = _PACKAGE_OR_HANDLE.fullmatch(name) and not is_meant_as_a_file(name, load)
        return bool(is_a_word) and project.tree.is_missing(named_from(load.path, name))

    dialect = load.harness.imports
    if not (dialect and dialect.drops_failed):
        return
    places: dict[tuple[str, Span], list[Span]] = {}
    for at, _, is_in_prose in imports_written_in(load.document, dialect, cache(is_lost)):
        if is_in_prose:
            line = load.found.source.lines.around(at.start)
            places.setdefault((at.of(load.document.text), line), []).append(at)
    for (word, _), spans in places.items():
        message = f"{load.harness.title} takes {quoted(word)} for an import, and puts an error in its place"
        fix = Fix(TextChange([(at, f"`{word}`") for at in spans]))
        yield Problem(spans[0], message, "put it in `backticks`", load.harness, fix=fix, cause=load.path)


def _as_commands(load: Load, entry_file: EntryFile) -> Iterator[Problem]:
    document, placeholders = load.document, entry_file.entry.dialect.placeholders
    for mark in re.compile("!`").finditer(document.text, document.body_start):
        found = re.compile(placeholders.pattern).match(document.text, mark.start())
        part = document.markdown.part_at(mark.start()) if found else None
        if not part:
            continue
        if part.kind is PartKind.CODE_SPAN and part.at.end == mark.end():
            message = f"some releases of {load.harness.title} run the text after this as a shell command"
            advice = 'reword it, so that no "!" stands right before a backtick'
        elif part.kind is PartKind.CODE_SPAN or (
            part.kind is PartKind.CODE_BLOCK and _EXAMPLE_OF_MARKDOWN.match(document.text, part.at.start)
        ):
            message = f"{load.harness.title} runs this example as a shell command"
            advice = 'put a space after the "!", or move the example to a file of its own'
        else:
            continue
        yield Problem(Span(*mark.span()), message, advice, load.harness, cause=load.path)
