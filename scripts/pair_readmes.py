"""Pair the paragraphs of the two READMEs, and record the pairs, unless one side changed alone."""

import argparse
import hashlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[1]
NAMES = ("README.md", "README.zh.md")
RECORD = "scripts/readme_pairs.txt"
_HEAD = "# Generated, do not edit: run scripts/pair_readmes.py.\n"
_PARAGRAPH = re.compile(r"^```.*?^```$|\S.*?(?=\n\s*\n|\s*\Z)", re.MULTILINE | re.DOTALL)
_NOT_TRANSLATED = re.compile(r"^#+ |^\||^- |`[^`\n]+`|(?<=\]\()[^#)]+", re.MULTILINE)
_COMMENT = re.compile(r" +# .*")


class Paragraph(NamedTuple):
    place: str
    text: str

    @property
    def digest(self) -> str:
        """Wrapping is no change."""
        return hashlib.sha256("".join(self.text.split()).encode()).hexdigest()[:12]

    @property
    def skeleton(self) -> list[str]:
        """What both languages have: the level of a heading, rows, items, code and the files linked to."""
        if self.text.startswith("```"):
            return [_COMMENT.sub("", self.text)]
        return sorted(each for each in _NOT_TRANSLATED.findall(self.text) if each not in NAMES)


def paragraphs_of(path: Path) -> Iterator[Paragraph]:
    text = path.read_text("utf-8")
    for found in _PARAGRAPH.finditer(text):
        line = len(text[: found.start()].splitlines()) + 1
        yield Paragraph(f"{path.name}:{line}", found[0])


def pair_readmes(checkout: Path, *, only_checks: bool = False, still_agree: bool = False) -> list[str]:
    """What is wrong."""
    english, chinese = (list(paragraphs_of(checkout / name)) for name in NAMES)
    pairs = list(zip(english, chinese, strict=False))
    if unlike := [(one, other) for one, other in pairs if one.skeleton != other.skeleton]:
        return [f"{unlike[0][0].place} and {unlike[0][1].place} differ in their code, links or layout"]
    if spare := [*english[len(pairs) :], *chinese[len(pairs) :]]:
        return [f"{spare[0].place} has no partner"]
    recorded = (checkout / RECORD).read_text("utf-8")
    if not still_agree and (alone := list(_changed_alone(pairs, recorded))):
        return alone
    record = _HEAD + "".join(f"{one.digest} {other.digest}\n" for one, other in pairs)
    if only_checks:
        return [] if record == recorded else [f"{RECORD} is stale: run scripts/pair_readmes.py"]
    (checkout / RECORD).write_bytes(record.encode())
    return []


def _changed_alone(pairs: list[tuple[Paragraph, Paragraph]], recorded: str) -> Iterator[str]:
    for one, other in pairs:
        if f"{one.digest} {other.digest}" not in recorded:
            for changed, kept in ((one, other), (other, one)):
                if kept.digest in recorded:
                    yield f"{changed.place} has changed, and {kept.place} has not"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the record is stale")
    parser.add_argument(
        "--still-agree", action="store_true", help="accept a change that needs no translation"
    )
    options = parser.parse_args()
    problems = pair_readmes(CHECKOUT, only_checks=options.check, still_agree=options.still_agree)
    sys.exit("\n".join(problems) or 0)
