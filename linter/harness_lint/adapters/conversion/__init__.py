"""Carry primitives from one harness to another. No module here names a harness: each says how it spells."""

from collections.abc import Mapping

from harness_lint.adapters.conversion.outcome import Conversion
from harness_lint.primitives.files import Files


def convert(source: str, target: str, files: Mapping[str, str | bytes]) -> Conversion:
    """The files that give the target what the source has, and what became of each primitive.

    Raises InvalidInputError if a config file of the target cannot be added to.
    """
    from harness_lint.adapters.conversion.converting import convert_files  # which a lint does not need

    return convert_files(source, target, Files.of(files))
