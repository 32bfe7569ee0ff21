"""Track how far a run has come, so that a command can show it."""

from collections.abc import Collection, Iterator
from typing import TypeVar

T = TypeVar("T")


class Progress:
    def __init__(self) -> None:
        self.start("")

    def start(self, step: str, total: int = 0) -> None:
        self.step, self.done, self.total = step, 0, total

    def through(self, step: str, items: Collection[T]) -> Iterator[T]:
        self.start(step, len(items))
        for item in items:
            yield item
            self.done += 1
