"""A file that the model reads as text, and the places from which it may try a path that the text names."""

import posixpath
from functools import cached_property, lru_cache

from harness_lint.engine.rule import File, Load, Span
from harness_lint.formats.entry_file import EntryFile
from harness_lint.harnesses.shared import SKILL_FILE
from harness_lint.syntax.regex import regex

_NEARBY = 200
_MENTIONS_OF_A_GUIDE = 4
_SCRIPT_TO_RUN = regex(
    r"(?:\b(?i:run|execute|python3?|node|bash|sh|tsx|bun)\W{1,4}|\./)(scripts/[\w./@+-]*\w)"
)
_SAYS_IT_MAY_BE_ABSENT = regex(
    r"(?i)\b(?:(?:was|were|been|is|are) (?:\w+ )?(?:removed|deleted|retired|dropped|renamed|replaced|gone)"
    r"|no longer|formerly|previously|used to be|legacy|deprecated|obsolete|the old|there(?: i|')s no|has no"
    r"|(?:does|do|did)(?: not|n't) exist|(?:do not|don't|never) (?:re-?)?(?:create|add|introduce|use|run)"
    r"|if (?:\S+ ){1,4}exists?|if (?:present|available|any)|(?:not|never|instead of) `it|planned|not yet)\b"
)
_GIVES_AN_EXAMPLE = regex(r"(?i)\b(?:e\.g\.|examples?\W{0,2}:|for (?:example|instance)|such as|like\b)")
_BEFORE_A_CAPTION = regex(r"(?:```|~~~)\w{1,20}\r?\n[ \t]{0,20}(?:#|//|--) \Z")


class Prose:
    """An instruction file, a skill, a command or an agent."""

    def __init__(self, file: File, load: Load) -> None:
        self.file, self.load = file, load

    @staticmethod
    @lru_cache(maxsize=1)  # three rules ask, one after the other
    def of(file: File) -> "Prose | None":
        loads = (each for each in file.used_loads or file.loads if isinstance(each.format, EntryFile))
        load = next(loads, None)
        return Prose(file, load) if load and not file.path.endswith((".txt", ".toml")) else None

    @cached_property
    def folders(self) -> list[str]:
        """The folders from which the model may try a relative path, the file's own first."""
        own = map(posixpath.dirname, (self.file.path, *(each.path for each in self.file.loads)))
        return list(dict.fromkeys([*own, self.load.project.rstrip("/"), ""]))

    @cached_property
    def body(self) -> str:
        return self.load.document.text[self.load.document.body_start :]

    @cached_property
    def is_a_guide(self) -> bool:
        """Whether the text is about writing skills or plugins, and so names the files of its examples."""
        return sum(map(self.body.count, (SKILL_FILE, "plugin.json"))) >= _MENTIONS_OF_A_GUIDE

    @cached_property
    def scripts_to_run(self) -> set[str]:
        """The paths under `scripts/` that the text tells the model to run."""
        return set(_SCRIPT_TO_RUN.findall(self.body))

    def paths_for(self, name: str) -> list[str]:
        """Return the path from each of the `folders`."""
        return [posixpath.normpath(posixpath.join(folder, name)) for folder in self.folders]

    def may_be_absent(self, at: Span) -> bool:
        """Whether the words around a name say that it is gone, planned or optional, or is not to be used."""
        before, after = self._around(at)
        return bool(_SAYS_IT_MAY_BE_ABSENT.search(f"{before}it{after}"))

    def is_an_example(self, at: Span) -> bool:
        return bool(_GIVES_AN_EXAMPLE.search(self._around(at)[0]))

    def is_a_caption(self, at: Span) -> bool:
        """Whether the name stands alone in a comment on a code block's first line, as the block's title."""
        before = self.file.source.text[max(at.start - _NEARBY, 0) : at.start]
        return bool(_BEFORE_A_CAPTION.search(before)) and not self._around(at)[1].strip()

    def _around(self, at: Span) -> tuple[str, str]:
        text, line = self.file.source.text, self.file.source.lines.around(at.start)
        start, end = max(line.start, at.start - _NEARBY), min(line.end, at.end + _NEARBY)
        return text[start : at.start], text[at.end : end]
