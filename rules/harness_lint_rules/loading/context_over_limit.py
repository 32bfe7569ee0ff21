from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Load, Problem, Severity, quoted, rule
from harness_lint.formats.imports import imported_files
from harness_lint.harnesses.harness import InstructionLimit
from harness_lint.project.project import Project
from harness_lint.syntax.document import Document
from harness_lint.syntax.text import START_OF_FILE
from harness_lint_rules.loading._instructions import follows_imports, is_an_instruction


@rule("CONTEXT_OVER_LIMIT", Severity.WARNING)
def context_over_limit(file: File, context: Context) -> Iterator[Problem]:
    """Text is past a limit at which the harness cuts it off.

    The model never sees the rest, and nobody is told.

    Codex cuts the instructions from the root down to a folder at 32 KiB, or at `project_doc_max_bytes`; the
    finding is on the line where the cut falls. Claude Code skips an instruction file over 4 MiB. Imports are
    followed four files deep by Claude Code and five by Gemini CLI. A skill's description is cut at 1,024
    characters by Codex, and with `when_to_use` at 1,536 by Claude Code. GitHub Copilot allows 1,024, past
    which its command line skips the skill, and 30,000 in an agent's body.

    Afterwards: the model is given all of it.

    Bad:
        # .codex/config.toml
        project_doc_max_bytes = 32
        # AGENTS.md
        Run the tests before each commit.
        Never push to the main branch.

    Good:
        # .codex/config.toml
        project_doc_max_bytes = 65536
    """
    for load in file.used_loads:
        harness = load.harness
        yield from _in_listing(load)
        yield from _in_body(load)
        if not is_an_instruction(load.format):
            continue
        if (largest := harness.largest_instruction) and file.source.size > largest:
            message = f"{harness.title} skips this file: it is larger than {largest >> 20} MiB"
            yield Problem(START_OF_FILE, message, "split it, and keep only what every task needs", harness)
        elif follows_imports(load):
            yield from _in_imports(load)
        if harness.instruction_limit:
            yield from _in_chain(load, harness.instruction_limit, context.project)


def _in_listing(load: Load) -> Iterator[Problem]:
    limit, table = load.format.quirks.description_limit, load.document.value
    texts = {key: table[key] for key in limit.keys if isinstance(table.get(key), str)} if limit else {}
    length = sum(len(text.strip()) for text in texts.values())
    if limit and length > limit.characters:
        yield Problem(
            load.document.key_span((next(iter(texts)),)),
            f"{load.harness.title} gives the model only {limit.characters:,} of {length:,} characters",
            "shorten it, and say first when the skill applies",
            load.harness,
        )


def _in_body(load: Load) -> Iterator[Problem]:
    document, longest = load.document, load.format.quirks.longest_body
    length = len(document.text[document.body_start :].replace("\r\n", "\n").strip()) if longest else 0
    if longest and length > longest:
        message = f"{load.harness.title} allows a body of {longest:,} characters, and this has {length:,}"
        yield Problem(START_OF_FILE, message, "shorten it, or move a part to a skill", load.harness)


def _in_imports(load: Load) -> Iterator[Problem]:
    files, dialect = load.found.tree, load.harness.imports
    hops = dialect.hops if dialect else 0
    first = imported_files(load.document, dialect, load.found.path, files)
    through = {path: at for at, path in first.items()}
    """Each file that is reached, with the import here that leads to it."""
    level = list(through)
    for _ in range(hops):
        earlier, level = level, []
        for path in earlier:
            source = files.get(path)
            document = Document(source.searchable.text if source else "", {})
            for inner in imported_files(document, dialect, path, files).values():
                if inner not in through and inner != load.found.source.path:
                    through[inner] = through[path]
                    level.append(inner)
    for path in level[:1]:
        message = f"{load.harness.title} follows imports {hops} files deep, so it never loads {quoted(path)}"
        yield Problem(through[path], message, "import that file from here", load.harness, other_paths=(path,))


def _in_chain(load: Load, limit: InstructionLimit, project: Project) -> Iterator[Problem]:
    """In each folder the harness takes one file: that of its earliest lookup."""
    found_file, harness = load.found, load.harness
    above = project.instructions_above(harness, found_file.path_match.project)
    chain = {folder: harness_files[0].found for folder, harness_files in above.items()}
    if chain.pop(found_file.path_match.project, found_file).path != found_file.path:
        return
    size = limit.size_under(
        config.value for _, config in project.configs_above(harness, found_file.path_match.project)
    )
    before = sum(each.source.size for each in chain.values())
    if before <= size and (lost := found_file.source.data[size - before :].strip()):
        offset = len(found_file.source.data[: size - before].decode("utf-8-sig", "ignore"))
        with_others = " with the files above" if chain else ""
        yield Problem(
            found_file.source.lines.around(offset),
            f"{harness.title} stops reading here, at {size:,} bytes{with_others}, and drops {len(lost):,}",
            f"shorten them, or raise `{limit.key}` in the project's config",
            harness,
            identity="",
            other_paths=tuple(each.path for each in chain.values()),
        )
