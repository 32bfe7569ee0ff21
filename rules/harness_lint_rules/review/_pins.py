"""What the two rules about pins share."""

from typing import TYPE_CHECKING

from harness_lint.engine.rule import Project
from harness_lint.project.own_files import PINS_FOLDER

if TYPE_CHECKING:
    from harness_lint.context.pins.review import Review


def review_of(project: Project) -> "Review | None":
    """Compare the pins with what each harness loads now. None if the repository has no pins."""
    return project.once(_review)


def _review(project: Project) -> "Review | None":
    if not project.tree.has_folder(PINS_FOLDER):
        return None
    from harness_lint.context.pins.review import review  # most repositories need not wait for this

    return review(project.shared)
