"""Show an instruction file with the text that the model gets from it."""

from harness_lint.context.part import ContextPart, ImportedPart, Role, size_of
from harness_lint.context.wording import describe_status
from harness_lint.discovery.instructions import Instruction
from harness_lint.discovery.references import How
from harness_lint.discovery.start import Start
from harness_lint.discovery.status import Status
from harness_lint.secrets.quoting import Quoter, in_backticks
from harness_lint.syntax.document import Document
from harness_lint.syntax.markdown import Markdown, PartKind
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Span, with_lf
from harness_lint.syntax.values import value_at

_REACHED = {
    How.IMPORT: "imported by",
    How.LIST: "listed in",
    How.SETTING: "in place of the vendor's prompt, by",
}


def instruction_part(instruction: Instruction, start: Start, quoter: Quoter) -> ContextPart:
    if instruction.keys:
        return _from_a_config(instruction, quoter)
    if instruction.status is Status.BY_DESCRIPTION:
        return _description_of_a_rule(instruction, quoter)
    part = ContextPart.of(instruction.file, Role.INSTRUCTION)
    if through := instruction.through:
        part = part._replace(notes=(f"{_REACHED[through.how]} {in_backticks(through.origin.source.path)}",))
    splices = start.harness.startup.splices_imports
    imports = [
        ImportedPart(
            instruction_part(each, start, quoter), each.through.line if splices and each.through else None
        )
        for each in instruction.imports
    ]
    part, status = part._replace(imports=imports), describe_status(instruction)
    if instruction.status not in (Status.LOADED, Status.CUT_OFF):
        return part.lost(status)
    part = _with_its_text(part, instruction, start, quoter)
    return part.lost(status) if status and not part.text else part.with_note(status)


def _with_its_text(part: ContextPart, instruction: Instruction, start: Start, quoter: Quoter) -> ContextPart:
    source, document = instruction.file.source, instruction.file.parse()
    text = with_lf(source.text)
    body_start = len(with_lf(source.text[: document.body_start])) if isinstance(document, Document) else 0
    if instruction.cut:
        kept = with_lf(start.counted_bytes(source)[: instruction.cut.room].decode("utf-8-sig", "ignore"))
    else:
        kept = Source(source.path, text[body_start:]).data.decode("utf-8", "ignore")
    first_words = body_start + kept.rfind("\n", 0, len(kept) - len(kept.lstrip())) + 1
    end = body_start + len(kept)
    if start.harness.startup.drops_comments and _has_comments(kept):
        part = part.with_note("its blocks of HTML comments do not reach the model")
    return part._replace(
        line=text.count("\n", 0, first_words) + 1,
        text=quoter.prose(text, Span(first_words, end)),
        size=size_of(kept),
        dropped=size_of(text[end:].rstrip()),
    )


def _from_a_config(instruction: Instruction, quoter: Quoter) -> ContextPart:
    config, keys = instruction.file, instruction.keys
    text, line = value_at(config.table, keys), config.line_of(*keys)
    if instruction.is_a_url:
        part = ContextPart.of(config, Role.INSTRUCTION, quoter.prose(text, beside=config.source.text), line)
        return part.with_note("fetched at each start, so its text is not known")
    part = ContextPart.of(config, Role.INSTRUCTION, str(keys[-1]), line)
    return part.with_text(text, quoter, beside=config.source.text)


def _description_of_a_rule(instruction: Instruction, quoter: Quoter) -> ContextPart:
    file, document = instruction.file, instruction.file.parse()
    assert isinstance(document, Document), "a file that has a description parses"
    part = ContextPart.of(file, Role.RULE, file.found.path_match.name, file.line_of("description"))
    return part.with_text(file.table["description"], quoter, beside=document.text[: document.body_start])


def _has_comments(text: str) -> bool:
    return "<!--" in text and any(part.kind is PartKind.COMMENT for part in Markdown(text).parts)
