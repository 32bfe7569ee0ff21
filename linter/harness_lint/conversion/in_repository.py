"""Convert a repository on disk: merge with what is really there, and write only what passes the lint."""

from collections.abc import Sequence
from typing import NamedTuple

from harness_lint.conversion.converting import convert_files
from harness_lint.conversion.outcome import Conversion
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.engine.lint import Linter
from harness_lint.errors import RunError
from harness_lint.manifests.errors import InvalidInputError
from harness_lint.project.editorconfig import indent_for
from harness_lint.project.formatters import is_formatted
from harness_lint.project.severity import Severity
from harness_lint.syntax.json_canonical import INDENT, indent_of, reindented
from harness_lint.syntax.json_document import STRICT_JSON, JsonDocument
from harness_lint.syntax.json_prettier import prettier
from harness_lint.syntax.source import Source
from harness_lint.tree.writing import NewContent, require_inside


class Planned(NamedTuple):
    conversion: Conversion
    writes: list[NewContent]


def plan_conversion(linter: Linter, source: str, target: str) -> Planned:
    root, graph = linter.job.scope.root, linter.project.graph
    inherited = {rule.code for rule in linter.job.rules if rule.blames_other_files}
    read = linter.job.tree.get_even_if_ignored

    def check(harness_file: HarnessFile) -> Sequence[str]:
        path, styled = harness_file.path, _in_style(harness_file.source, linter)
        if styled is not harness_file.source:
            tree = harness_file.found.tree.with_files({path: styled.data})
            harness_file = HarnessFile.at(harness_file.harness, path, tree) or harness_file
        file_result = linter.check_new(harness_file)
        findings = [each.finding for each in file_result.findings]
        return sorted({each.code for each in findings if each.severity.reaches(Severity.WARNING)} - inherited)

    try:
        conversion = convert_files(
            source,
            target,
            graph.tree,
            graph.harness_files,
            admits=graph.admits,
            only=linter.job.scope.covers,
            read=read,
            check=check,
        )
    except InvalidInputError as error:
        raise RunError(f"{error}; nothing is converted") from None
    writes = []
    for path, content in conversion.files.items():
        require_inside(root, path)
        before, origin = read(path), conversion.copied_from.get(path)
        content = content if origin else _in_style(Source(path, content), linter).data
        writes.append(NewContent(path, content, before.data if before else None, mode_of=origin))
    return Planned(conversion, writes)


def _in_style(source: Source, linter: Linter) -> Source:
    """Lay out JSON as the repository's config, its formatter or its `.editorconfig` asks.

    A file with comments keeps its layout.
    """
    tree = linter.project.tree
    document = source.parse(STRICT_JSON) if source.path.endswith((".json", ".jsonc")) else None
    if not isinstance(document, JsonDocument) or document.keeps_layout:
        return source
    has_a_formatter, before = is_formatted(source.path, tree), tree.get(source.path)
    # Biome, dprint and Oxfmt break lines much as Prettier does.
    is_as_prettier = has_a_formatter or linter.job.config.json_style == "prettier"
    text = prettier(document.text, document.root) if is_as_prettier else document.text
    indent = (has_a_formatter and before and indent_of(before.text)) or indent_for(source.path, tree)
    text = reindented(text, indent or INDENT)
    return source if text == document.text else source.with_text(text)
