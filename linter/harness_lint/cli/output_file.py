"""Write a report to a file, but never over one that a harness or harness-lint reads."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from harness_lint.discovery.candidates import is_in_a_location, loadable_among, project_of
from harness_lint.discovery.graph import LoadGraph
from harness_lint.engine.lint import Job
from harness_lint.errors import RunError
from harness_lint.harnesses import HARNESSES
from harness_lint.project.config_loader import find_config
from harness_lint.project.own_files import BASELINE_FILE, CONFIG_FILE, PINS_FOLDER
from harness_lint.tree.disk import DiskTree
from harness_lint.tree.tree import Tree


def refuse_to_overwrite(output: str, option: str, jobs: Sequence[Job], given: Sequence[str | None]) -> None:
    """This happens easily: an `--output` that lacks its value takes the first of the paths for it.

    `given` holds the files of settings that other options name.
    """
    target = Path(os.path.realpath(output))
    if not target.is_file():
        return
    for job in jobs:
        root = job.scope.root
        named = (os.path.realpath(Path(each).expanduser()) for each in given if each)
        if _is_among(target, root, chain(named, _own_files(DiskTree(root)))):
            raise RunError(f"{option} would overwrite {output}, which harness-lint itself reads")
        # The report goes to the disk, so what the disk's files load counts even with --staged.
        trees = [DiskTree(root), *([] if isinstance(job.tree, DiskTree) else [job.tree])]
        loaded = (path for tree in trees for path in _loaded(_with_ignored_files(tree, root, target)))
        if is_in_a_location(target.as_posix()) or _is_among(target, root, loaded):
            raise RunError(f"{option} would overwrite {output}, which a harness loads")


def save(report: str, output: str | Path) -> None:
    try:
        Path(output).write_bytes(report.encode(errors="backslashreplace"))
    except OSError as error:
        raise RunError(f"cannot write {output}: {error.strerror}") from None


def _own_files(disk: DiskTree) -> Iterator[str]:
    yield from (CONFIG_FILE, BASELINE_FILE, *disk.under_even_if_ignored(PINS_FOLDER))
    if config := find_config(disk):
        yield config.source.path


def _with_ignored_files(tree: Tree, root: Path, target: Path) -> Tree:
    """A harness also loads files that git ignores: the target itself, or a personal file that imports it."""
    personal = [
        each.location.pattern
        for harness in HARNESSES.values()
        for each in harness.search_paths
        if each.personal
    ]
    folders = {"", *map(project_of, loadable_among(tree.paths))}
    paths = [folder + name for folder in folders for name in personal]
    paths += [target.relative_to(root).as_posix()] if target.is_relative_to(root) else []
    sources = (tree.get_even_if_ignored(path) for path in paths if not tree.lists(path))
    return tree.with_files({source.path: source.content for source in sources if source})


def _loaded(tree: Tree) -> Iterator[str]:
    """This includes the files that the lint excludes, and those that are only meant to be loaded."""
    graph = LoadGraph(tree)
    yield from (file.path for file in graph.harness_files)
    yield from (reference.path for reference in graph.references_from(graph.harness_files))
    yield from (path for _, path in graph.hook_code)
    yield from (misplaced.path for misplaced in graph.misplaced)


def _is_among(target: Path, root: Path, paths: Iterator[str]) -> bool:
    """A hard link, or another case on a file system that ignores case, is the same file too."""
    return any(os.access(root / path, os.F_OK) and target.samefile(root / path) for path in paths)
