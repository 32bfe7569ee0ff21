"""Write a report to a file, but never over one that a harness or harness-lint reads."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from harness_lint.cli.home_folder import open_home, path_in_home
from harness_lint.cli.trees import ignored_personal_files
from harness_lint.discovery.candidates import is_in_a_location
from harness_lint.discovery.graph import LoadGraph
from harness_lint.engine.lint import Job
from harness_lint.errors import RunError
from harness_lint.project.config_loader import find_config
from harness_lint.project.own_files import BASELINE_FILE, CONFIG_FILE, PINS_FOLDER, SYNC_FOLDER
from harness_lint.tree.disk import DiskTree
from harness_lint.tree.tree import Tree


def refuse_to_overwrite(output: str, option: str, jobs: Sequence[Job], given: Sequence[str | None]) -> None:
    """This happens easily: an `--output` that lacks its value takes the first of the paths for it.

    `given` holds the files of settings that other options name.
    """
    target = Path(os.path.realpath(output))
    if not target.is_file():
        return
    is_kept_at_home = (path := path_in_home(output)) and open_home().is_config_or_private(path)
    if is_kept_at_home or any(job.tree.home and _is_read_at_home(target, job) for job in jobs):
        raise RunError(f"{option} would overwrite {output}, which a harness keeps in the home folder")
    # A run in the home folder itself has no project, and that folder must not be walked as one.
    for job in (each for each in jobs if not each.tree.home or each.tree.paths):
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


def _is_read_at_home(target: Path, job: Job) -> bool:
    home = open_home()
    files = (home.on_disk(path) for path in _loaded(job.tree) if job.tree.is_in_home(path))
    return _is_among(target, job.scope.root, map(str, files))


def _own_files(disk: DiskTree) -> Iterator[str]:
    yield from (CONFIG_FILE, BASELINE_FILE, *disk.under_even_if_ignored(PINS_FOLDER))
    yield from disk.under_even_if_ignored(SYNC_FOLDER)
    if config := find_config(disk):
        yield config.source.path


def _with_ignored_files(tree: Tree, root: Path, target: Path) -> Tree:
    """A harness also loads files that git ignores: the target itself, or a personal file that imports it."""
    inside = target.relative_to(root).as_posix() if target.is_relative_to(root) else ""
    source = tree.get_even_if_ignored(inside) if inside and not tree.lists(inside) else None
    return tree.with_files(
        ignored_personal_files(tree, root) | ({source.path: source.content} if source else {})
    )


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
