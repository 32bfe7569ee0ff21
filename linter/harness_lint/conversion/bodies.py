"""The placeholders in the body of a command or a skill."""

import re
from collections.abc import Sequence
from functools import lru_cache

from harness_lint.adapters.errors import NotConvertibleError, key_list
from harness_lint.adapters.templates import filled_groups
from harness_lint.conversion.item_conversion import ItemConversion
from harness_lint.spec.dialects import Placeholders
from harness_lint.syntax.text import Span, splice

_ARGUMENTS = ("arguments", "position")


def translate_body(body: str, source: Placeholders, target: Placeholders, conversion: ItemConversion) -> str:
    """Rewrite the placeholders for the target.

    One that the target lacks stays as text, with a note. Plain text never becomes a shell command.
    """
    title = conversion.target.title
    commands: list[str] = []
    unfilled: list[str] = []

    def translated(found: re.Match[str]) -> str:
        [(kind, text)] = filled_groups(found).items()
        if kind == "shell" and target.shell:
            if source.quotes_arguments > target.quotes_arguments and _takes_arguments(text, source):
                raise NotConvertibleError(f"{title} would put its arguments into a shell command unquoted")
            commands.append(re.sub(source.pattern, inside_a_command, text))
            return target.shell.replace("COMMAND", commands[-1])
        spelling = _spelt(kind, text, found[0], source, target, conversion)
        if spelling is None:
            unfilled.append(str(source.shell) if kind == "shell" else found[0])
        return spelling or found[0]

    def inside_a_command(found: re.Match[str]) -> str:
        return found[0] if filled_groups(found).keys() & {"shell", "file"} else translated(found)

    text = splice(
        body, [(Span(*found.span()), translated(found)) for found in _matches(source.pattern, body)]
    )
    if _filled(text, target, "shell") != commands:
        raise NotConvertibleError(
            f"{title} would run different shell commands from its body than {conversion.source.title} does"
        )
    if unfilled:
        conversion.note(f"{title} does not fill in {key_list(unfilled)}, so the model reads that as text")
    if _count_arguments(text, target) > _count_arguments(body, source):
        conversion.note(
            f"{title} would replace text in its body with arguments, "
            f"which {conversion.source.title} leaves as it is"
        )
    return text


def _spelt(
    kind: str,
    text: str,
    original: str,
    source: Placeholders,
    target: Placeholders,
    conversion: ItemConversion,
) -> str | None:
    if kind == "arguments":
        return target.arguments
    if kind == "position" and target.position:
        spelling = target.position.replace(
            "N", str(int(text) - source.first_position + target.first_position)
        )
        if source.first_position != target.first_position:
            conversion.note(
                f"its arguments are renumbered: {conversion.target.title} counts from {target.first_position}"
            )
        return spelling
    if kind == "file":
        # A bare `@word` is as likely to be a package or a person as a file.
        is_a_file = original != f"@{text}" or conversion.item.file.found.tree.lists(
            conversion.item.project + text.removeprefix("./")
        )
        return target.file.replace("PATH", text) if is_a_file else original
    return None


@lru_cache(maxsize=8)  # the search is slow, and a body is asked about several times
def _matches(pattern: str, text: str) -> Sequence[re.Match[str]]:
    return list(re.finditer(pattern, text))


def _filled(text: str, placeholders: Placeholders, *kinds: str) -> list[str]:
    groups = (filled_groups(found) for found in _matches(placeholders.pattern, text))
    return [each[kind] for each in groups for kind in kinds if kind in each]


def _takes_arguments(command: str, placeholders: Placeholders) -> bool:
    return bool(_filled(command, placeholders, *_ARGUMENTS))


def _count_arguments(body: str, placeholders: Placeholders) -> int:
    texts = (body, *_filled(body, placeholders, "shell"))
    return sum(len(_filled(text, placeholders, *_ARGUMENTS)) for text in texts)
