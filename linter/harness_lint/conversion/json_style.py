"""Lay out a JSON file that a conversion writes."""

from harness_lint.project.editorconfig import indent_for
from harness_lint.project.formatters import is_formatted
from harness_lint.project.project import Project
from harness_lint.syntax.json_canonical import INDENT, indent_of, reindented
from harness_lint.syntax.json_document import STRICT_JSON, JsonDocument
from harness_lint.syntax.json_prettier import prettier
from harness_lint.syntax.source import Source


def in_style(source: Source, project: Project) -> Source:
    """Lay out JSON as the repository's config, its formatter or its `.editorconfig` asks.

    A file with comments keeps its layout.
    """
    tree = project.tree
    document = source.parse(STRICT_JSON) if source.path.endswith((".json", ".jsonc")) else None
    if not isinstance(document, JsonDocument) or document.keeps_layout:
        return source
    has_a_formatter, before = is_formatted(source.path, tree), tree.get(source.path)
    # Biome, dprint and Oxfmt break lines much as Prettier does.
    is_as_prettier = has_a_formatter or project.config.json_style == "prettier"
    text = prettier(document.text, document.root) if is_as_prettier else document.text
    indent = (has_a_formatter and before and indent_of(before.text)) or indent_for(source.path, tree)
    text = reindented(text, indent or INDENT)
    return source if text == document.text else source.with_text(text)
