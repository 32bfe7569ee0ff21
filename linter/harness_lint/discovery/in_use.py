"""Tell from a repository's files which harnesses it uses."""

from collections.abc import Collection, Iterable, Sequence

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.harnesses.search_path import When
from harness_lint.spec.schema import COMMENT_KEY


def own_files(files: Iterable[HarnessFile]) -> list[HarnessFile]:
    return [file for file in files if file.search_path.ownership.is_own and not file.is_for_another_tool]


def signs_of_use(files: Sequence[HarnessFile], named: Collection[str]) -> list[HarnessFile]:
    """Return the files which show that their harness is in use, given the harnesses that the config names.

    A file that other harnesses read too is no such sign if one of those is in use: it may be meant for that.
    """
    readers: dict[tuple[str, str], list[HarnessFile]] = {}
    for file in files:
        if not file.search_path.ownership.is_own:
            readers.setdefault((file.path, file.project), []).append(file)
    own = {file: readers.get((file.path, file.project), []) for file in own_files(files)}
    certain = {*named, *(file.harness.id for file, others in own.items() if not others)}
    return [
        file
        for file, others in own.items()
        if not any(other.harness.id in certain and _takes_all_of(other, file) for other in others)
    ]


def _takes_all_of(reader: HarnessFile, owner: HarnessFile) -> bool:
    """A config that is empty, or that has a key or an event for its owner alone, is for its owner."""
    if reader.search_path.ownership.when is not When.IN_PART:
        return True
    schema = reader.format.quirks.schema
    known = {*(schema.keys if schema else ()), *(section.key for section in reader.format.sections)}
    keys = {key for key in reader.table if not COMMENT_KEY.fullmatch(key)}
    fired, fired_by_owner = (
        {each.name for each in file.contents.events if each.is_fired} for file in (reader, owner)
    )
    return bool(keys) and keys <= known and fired_by_owner <= fired
