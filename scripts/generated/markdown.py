"""What the generated pages share."""

from collections.abc import Iterable, Sequence

NOTICE = "Generated, do not edit: run scripts/generate.py."


def page(*blocks: str) -> str:
    return "\n".join([f"<!-- {NOTICE} -->\n", *blocks])


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (heading, ["---"] * len(heading), *rows))


def codes(texts: Iterable[str]) -> str:
    return ", ".join(f"`` {text} ``" if "`" in text else f"`{text}`" for text in texts)
