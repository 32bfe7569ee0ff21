"""Every fact about each harness. Each package in this folder is one harness, and defines `HARNESS`."""

import pkgutil
from importlib import import_module

from harness_lint.harnesses.harness import Harness

_FOUND: list[Harness] = [
    import_module(f"{__name__}.{module.name}").HARNESS
    for module in pkgutil.iter_modules(__path__)
    if module.ispkg
]
HARNESSES = {harness.id: harness for harness in sorted(_FOUND, key=lambda harness: harness.position)}
FILE_FORMATS = tuple(
    dict.fromkeys(each.format for harness in HARNESSES.values() for each in harness.search_paths)
)
"""Every kind of file that some harness loads."""


def harness_by_id(harness_id: str) -> Harness:
    if harness_id not in HARNESSES:
        raise ValueError(f"unknown harness {harness_id!r}: choose from {', '.join(HARNESSES)}")
    return HARNESSES[harness_id]
