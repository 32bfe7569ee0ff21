"""The instructions, in the order in which a harness loads them."""

import posixpath
from collections.abc import Iterator, Sequence

from harness_lint.context.part import CUT_OFF, ContextPart, Import, Role, flattened
from harness_lint.context.reader import Found, Reader
from harness_lint.context.start import Start, line_of, part_from, table_of
from harness_lint.discovery.catalog import NAMED_IN_CONFIG, HarnessFile, paths_matching
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS, EntryFile
from harness_lint.formats.imports import named_from
from harness_lint.secrets.quoting import in_backticks
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.path_pattern import PathMatch
from harness_lint.syntax.document import Document
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import select_strings, strings_at

_URL = regex(r"https?://")


def instructions_of(start: Start) -> list[ContextPart]:
    reader = Reader(start)
    parts = [*_in_settings(start, reader), *_in_folders(start, reader), *_in_lists(start, reader)]
    # A file that is passed over in one place may be loaded from another.
    given = {part.path for part in flattened(parts) if not part.loss and not part.name}
    return [_without_false_losses(part, given) for part in parts if not _is_false_loss(part, given)]


def _in_settings(start: Start, reader: Reader) -> Iterator[ContextPart]:
    """The nearest config that has a key decides."""
    startup = start.harness.startup
    for config, name in _nearest(start, startup.prompt_file_key):
        path = named_from(config.path, name)
        if found := reader.named(path, "in place of the vendor's prompt, by", config.source):
            yield from reader.read(found)
    for config, text in _nearest(start, startup.prompt_key):
        part = part_from(config, Role.INSTRUCTION, startup.prompt_key, line_of(config, startup.prompt_key))
        yield start.with_text(part, text, beside=config.source.text)


def _in_folders(start: Start, reader: Reader) -> Iterator[ContextPart]:
    by_folder = [_files_in(folder, start) for folder in start.folders]
    by_folder = by_folder[::-1] if start.harness.startup.nearest_first else by_folder
    own = [
        each
        for harness_files in by_folder
        for each in harness_files
        if _is_main(each) and not each.search_path.ownership.is_fallback
    ]
    chain: list[ContextPart] = []
    for harness_files in by_folder:
        for harness_file in harness_files:
            found = Found(part_from(harness_file, Role.INSTRUCTION), harness_file.source, harness_file.path)
            is_second = start.harness.startup.one_per_folder and harness_file is not harness_files[0]
            if (
                better := harness_files[:1]
                if is_second
                else own[-1:] * harness_file.search_path.ownership.is_fallback
            ):
                yield found.part.lost(f"shadowed by {in_backticks(better[0].source.path)}")
            elif not _is_main(harness_file):
                yield from _rule(harness_file, found, start, reader)
            else:
                parts = list(_within_the_limit(found, chain, start, reader))
                chain += parts
                yield from parts


def _files_in(folder: str, start: Start) -> list[HarnessFile]:
    harness = start.harness
    own = [item.file for item in start.items if item.kind == "instruction" and item.project == folder]
    named = [
        HarnessFile(
            harness,
            NAMED_IN_CONFIG,
            FoundFile(harness.id, path, PathMatch.of_file(path, folder), source, start.tree),
        )
        for name in _more_names(start)
        if (source := start.get(path := posixpath.normpath(folder + name))) and not source.is_binary
    ]
    if harness.startup.one_per_folder:
        return sorted([*own, *named], key=lambda harness_file: harness_file.rank)
    return sorted(
        [*own, *named],
        key=lambda harness_file: (harness_file.search_path.load_order, harness_file.path),
    )


def _more_names(start: Start) -> list[str]:
    lists = [
        strings_at(config, key)
        for harness_file, config in start.configs
        if isinstance(harness_file.format, ConfigFile)
        for key in harness_file.format.instruction_name_keys
    ]
    return next(filter(None, reversed(lists)), [])


def _within_the_limit(
    found: Found, chain: Sequence[ContextPart], start: Start, reader: Reader
) -> Iterator[ContextPart]:
    if not (limit := start.harness.instruction_limit):
        yield from reader.read(found)
        return
    size = limit.size_under(config for _, config in start.configs)
    above = ", ".join(in_backticks(part.path) for part in chain if part.size)
    note = f"{CUT_OFF} {size:,} bytes" + (above and f", counted with {above}")
    for part in reader.read(found, room=size - sum(part.size for part in chain)):
        yield part if not part.dropped else part.noting(note) if part.text else part.lost(note)


def _rule(harness_file: HarnessFile, found: Found, start: Start, reader: Reader) -> Iterator[ContextPart]:
    document, table, file_format = harness_file.parse(), table_of(harness_file), harness_file.format
    assert isinstance(file_format, EntryFile)
    found = found._replace(body_start=document.body_start if isinstance(document, Document) else 0)
    fields = (field for field in file_format.entry.mapped if field.target == "applies")
    globs = [glob for field in fields for glob in field.read(table.get(field.key), "")]
    dialect, description = file_format.entry.dialect, table.get("description")
    if dialect.takes_every_file(globs) or (dialect.always_key and table.get(dialect.always_key) is True):
        yield from reader.read(found)
    elif globs:
        # What such a rule imports is loaded at the start all the same.
        yield found.part.lost("it loads when a file that it names is read")._replace(
            imports=reader.imports_of(found)
        )
    elif isinstance(description, str) and description:
        part = part_from(
            harness_file, Role.RULE, harness_file.found.path_match.name, line_of(harness_file, "description")
        )
        yield start.with_text(part, description, beside=found.source.text[: found.body_start])
    else:
        yield found.part.lost("it loads when the user asks for it")


def _in_lists(start: Start, reader: Reader) -> Iterator[ContextPart]:
    for harness_file, config in start.configs:
        assert isinstance(harness_file.format, ConfigFile)
        source = harness_file.source
        for keys, glob in (
            each for key in harness_file.format.instruction_keys for each in select_strings(config, key)
        ):
            if _URL.match(glob):
                name = start.quoter.prose(glob, beside=source.text)
                part = part_from(harness_file, Role.INSTRUCTION, name, line_of(harness_file, *keys))
                yield part.noting("fetched at each start, so its text is not known")
            for path in paths_matching(glob, harness_file.project, start.tree):
                if found := reader.named(path, "listed in", source):
                    yield from reader.read(found)


def _nearest(start: Start, key: str) -> list[tuple[HarnessFile, str]]:
    return [
        (harness_file, config[key])
        for harness_file, config in start.configs
        if key and isinstance(config.get(key), str)
    ][-1:]


def _is_main(harness_file: HarnessFile) -> bool:
    return harness_file.format is MAIN_INSTRUCTIONS


def _is_false_loss(part: ContextPart, given: set[str]) -> bool:
    return bool(part.loss) and part.path in given and not part.imports


def _without_false_losses(part: ContextPart, given: set[str]) -> ContextPart:
    kept = (each for each in part.imports if not _is_false_loss(each.part, given))
    return part._replace(imports=[Import(_without_false_losses(inner, given), line) for inner, line in kept])
