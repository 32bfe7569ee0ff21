"""Say which harnesses load a file, through what and when, or why they do not."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from harness_lint.context.wording import describe_status
from harness_lint.discovery.definitions import Definition
from harness_lint.discovery.graph import LoadGraph
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.instructions import Instruction
from harness_lint.discovery.references import How, Reference
from harness_lint.discovery.start import Start
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.secrets.quoting import in_backticks

_WHEN_AND_THROUGH = {
    How.IMPORT: ("loaded if the file that imports it is", "imported by"),
    How.LIST: ("loaded at the start", "listed in"),
    How.SETTING: ("loaded when the setting is used", "named in"),
    How.SKILL_FOLDER: ("loaded if the skill is used and asks for it", "in the folder of"),
    How.PROMPT: ("loaded when the prompt is used", "put into the prompt of"),
    How.COMMAND: ("run as a script", "named by the command in"),
}


class Reason(NamedTuple):
    """One way in which a harness loads a file, or one reason why it does not."""

    harness: Harness
    text: str


def reasons_by_path(graph: LoadGraph) -> dict[str, list[Reason]]:
    """Return the reasons for every file that a harness loads or nearly loads, by the file's real path."""
    found: dict[str, list[Reason]] = {}
    for harness in HARNESSES.values():
        for path, text in _Explainer(graph, harness).facts():
            reasons = found.setdefault(graph.tree.real_path(path) or path, [])
            reasons.append(Reason(harness, text))
    return {path: list(dict.fromkeys(reasons)) for path, reasons in found.items()}


_Fact = tuple[str, str]
"""A path, and what becomes of the file there."""


class _Explainer:
    def __init__(self, graph: LoadGraph, harness: Harness) -> None:
        self._graph, self._harness = graph, harness
        self._files = [file for file in graph.harness_files if file.harness is harness]
        self._said: set[object] = set()

    def facts(self) -> Iterator[_Fact]:
        at_paths = (HarnessFile.at(self._harness, path, self._graph.tree) for path in self._graph.candidates)
        in_locations = list(filter(None, at_paths))
        folders = {file.project for file in (*self._files, *in_locations) if not file.search_path.published}
        starts = (self._graph.start(self._harness, folder) for folder in folders)
        for start in sorted(starts, key=lambda start: start.folder):
            yield from self._at_the_start(start)
        yield from self._in_plugins()
        for reference in self._graph.references_from(self._files):
            if _key_of(reference) not in self._said:
                when, _ = _WHEN_AND_THROUGH[reference.how]
                yield reference.path, f"{when}: {_through(reference)}"
        for harness, path in self._graph.hook_code:
            if harness is self._harness:
                yield path, "run as code at the start, because of where it is"
        yield from self._near_misses(in_locations)

    def _at_the_start(self, start: Start) -> Iterator[_Fact]:
        """Each fact is given once, for the topmost folder in which it holds."""
        for config in start.config_files:
            if self._is_new(config.path):
                hider = config.hidden_by
                cause = f"shadowed by {in_backticks(hider.source.path)}" if hider else config.why_refused
                yield config.path, f"not loaded: {cause}" if cause else f"loaded {_when(start)}, as a config"
        yield from self._instructions(start.instructions, (), start)
        for definition in start.definitions:
            if not definition.item.section and self._is_new((definition.item.path, definition.status)):
                yield self._definition(definition, start)

    def _instructions(
        self, instructions: Iterable[Instruction], way: Sequence[Reference], start: Start
    ) -> Iterator[_Fact]:
        """`way` holds the references that lead to the file which imports these, the last one first."""
        for each in (each for each in instructions if not each.keys):
            through = [each.through, *way] if each.through else []
            self._said.update(map(_key_of, through[:1]))
            if self._is_new((each.file.path, each.status, *map(_key_of, through[:1]))):
                yield self._instruction(each, through, start)
            yield from self._instructions(each.imports, through, start)

    def _instruction(self, instruction: Instruction, way: Sequence[Reference], start: Start) -> _Fact:
        file, status = instruction.file, describe_status(instruction)
        details = [", which is ".join(map(_through, way)), _through_a_link(file), status]
        if instruction.is_given:
            later = start.folder and not way and self._harness.startup.reaches_subfolders
            verdict = f"loaded {_when(start)}" + (", or once the agent reads a file there" if later else "")
        else:
            verdict = f"not loaded {_when(start)}"
        return file.path, _joined(verdict, details)

    def _definition(self, definition: Definition, start: Start) -> _Fact:
        file, what = definition.item.file, f"the {definition.item.kind} {in_backticks(definition.name)}"
        if definition.may_be_loaded:
            verdict = f"offered {_when(start)} as {what}, and loaded when that is used"
        else:
            verdict = f"not loaded {_when(start)}"
        details = [_through_a_link(file), describe_status(definition)]
        return file.path, _joined(verdict, details)

    def _in_plugins(self) -> Iterator[_Fact]:
        for file in (file for file in self._files if file.search_path.published):
            where = in_backticks(file.project) if file.project else "the root"
            if cause := file.why_unreadable:
                yield file.path, f"not loaded: it cannot be read: {cause}"
            else:
                yield file.path, f"loaded for those who install the plugin or marketplace in {where}"

    def _near_misses(self, in_locations: Iterable[HarnessFile]) -> Iterator[_Fact]:
        yield from (
            (file.path, f"not loaded: {file.why_skipped}") for file in in_locations if file.why_skipped
        )
        for misplaced in (each for each in self._graph.misplaced if each.harness is self._harness):
            advice = (
                misplaced.wrong_path.advice or f"the harness looks in {in_backticks(misplaced.right_path)}"
            )
            yield misplaced.path, f"not loaded from this path: {advice}"

    def _is_new(self, fact: object) -> bool:
        is_new = fact not in self._said
        self._said.add(fact)
        return is_new


def _key_of(reference: Reference) -> object:
    return reference.origin.path, reference.path, reference.keys


def _when(start: Start) -> str:
    return f"at a start in {in_backticks(start.folder)}" if start.folder else "at the start"


def _through(reference: Reference) -> str:
    _, through = _WHEN_AND_THROUGH[reference.how]
    line = "" if reference.how is How.SKILL_FOLDER else f":{reference.line}"
    return f"{through} {in_backticks(reference.origin.source.path + line)}"


def _through_a_link(file: HarnessFile) -> str:
    return f"through the link {in_backticks(file.path)}" if file.path != file.source.path else ""


def _joined(verdict: str, details: Iterable[str]) -> str:
    said = "; ".join(filter(None, details))
    return f"{verdict}: {said}" if said else verdict
