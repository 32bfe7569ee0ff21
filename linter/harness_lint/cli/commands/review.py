"""`harness-lint review`."""

from pathlib import Path

import click

from harness_lint.cli.progress_line import PROGRESS_LINE
from harness_lint.cli.roots import above_harness_folder
from harness_lint.cli.streams import wants_colour, write_data, write_text
from harness_lint.errors import RunError
from harness_lint.reports.review_report import review_as_json, review_as_markdown, review_as_text
from harness_lint.review.change import Effect, Review
from harness_lint.review.comparison import changes_between, contents_of
from harness_lint.tree.base import merge_base
from harness_lint.tree.git import git_top_level
from harness_lint.tree.git_tree import GitTree
from harness_lint.tree.review_trees import DownloadedFolder, WorkingTree
from harness_lint_rules import RULES

THRESHOLDS = (Effect.WIDENED.value, Effect.CHANGED.value)
_DEFAULTS = {rule.code: rule.severity for rule in RULES}


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(exists=True, file_okay=False))
@click.option("--base", metavar="REV", help="Compare the working tree with its merge base with REV.")
@click.option(
    "--fail-on",
    type=click.Choice(THRESHOLDS),
    help="Exit 1 if something widened, or with `changed` if anything is listed at all.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "markdown", "json"]),
    default="text",
    help="The format of the review.  [default: text]",
)
def review(folder: str | None, base: str | None, fail_on: str | None, form: str) -> int:
    """List what a change lets an agent do.

    That is what runs, what is allowed, what the model is told, and what is hidden from the lint. Without
    --base, list all of that for DIR, such as a skill or a plugin that you have downloaded.
    """
    path = Path(folder or ".").resolve()
    if base is None:
        found = _of_folder(path)
    else:
        root = repository_of(path)
        found = review_since(merge_base(root, base), root, path if folder else root)
    if form == "text":
        write_text(review_as_text(found, colour=wants_colour()))
    else:
        write_data(review_as_json(found) if form == "json" else review_as_markdown(found))
    return int(bool(fail_on) and found.reaches(Effect(fail_on)))


def repository_of(folder: Path) -> Path:
    if not (root := git_top_level(folder)):
        raise RunError(f"comparing with a base needs git, and {folder} is not in a git repository")
    return root


def review_since(commit: str, root: Path, folder: Path) -> Review:
    PROGRESS_LINE.progress.start("Comparing files")
    base, tree = GitTree.of_commit(root, commit), WorkingTree(root)
    return Review(changes_between(base, tree, _inside(folder, root), _DEFAULTS), commit)


def _of_folder(folder: Path) -> Review:
    PROGRESS_LINE.progress.start("Reading files")
    root = above_harness_folder(folder, git_top_level(folder) or Path(folder.anchor))
    inside = _inside(folder, root)
    tree = DownloadedFolder(root, [inside.partition("/")[0]] if inside else None)
    return Review(contents_of(tree, inside, _DEFAULTS), None)


def _inside(folder: Path, root: Path) -> str:
    return "".join(f"{part}/" for part in folder.relative_to(root).parts)
