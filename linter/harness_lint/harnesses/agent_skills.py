"""The Agent Skills specification (agentskills.io), to which a skill is held if it is for any harness."""

import unicodedata

from harness_lint.formats.entry_file import EntryFile
from harness_lint.harnesses.harness import Harness
from harness_lint.harnesses.search_path import published
from harness_lint.harnesses.shared import SKILL_FILE, STANDARD_SKILL, STANDARD_SKILL_KEYS
from harness_lint.spec.quirks import Quirks
from harness_lint.spec.schema import SCALAR, TABLE, Schema, ValueType
from harness_lint.spec.tools import ToolNames
from harness_lint.syntax.markdown_document import tab_for_an_indent
from harness_lint.syntax.values import Value

MAY_REFUSE_IT = "may refuse this skill"
"""The specification forbids it, but most harnesses load the skill anyway."""


def normal_name(name: Value) -> str:
    return unicodedata.normalize("NFKC", str(name).strip())


def _is_a_name(value: Value) -> bool:
    name = normal_name(value)
    return len(name) <= 64 and name == name.lower() and all(map(str.isalnum, name.split("-")))


_NAME = ValueType(
    "at most 64 lowercase letters and digits, with single hyphens between them",
    "release-notes",
    _is_a_name,
    effect=MAY_REFUSE_IT,
)
_DESCRIPTION = ValueType(
    "a string of 1 to 1,024 characters",
    '"..."',
    lambda value: SCALAR.accepts(value) and len(str(value)) <= 1024 and not str(value).isspace(),
)
_COMPATIBILITY = ValueType(
    "a string of at most 500 characters",
    '"..."',
    lambda value: SCALAR.accepts(value) and len(str(value)) <= 500,
    effect=MAY_REFUSE_IT,
)
_KEYS = Schema(
    {
        **STANDARD_SKILL_KEYS,
        "name": _NAME,
        "description": _DESCRIPTION,
        "compatibility": _COMPATIBILITY,
        "metadata": TABLE._replace(effect=MAY_REFUSE_IT),
    },
    "skips this skill",
    required=("name", "description"),
)
_QUIRKS = Quirks(
    _KEYS,
    rejects_bom=True,
    rejects_invalid_utf8=True,
    rejects=tab_for_an_indent,
    tolerated_yaml="(?!)",
    is_from_docs=True,
    named_like_its_folder=True,
)
PUBLISHED_SKILL = published(SKILL_FILE, EntryFile(entry=STANDARD_SKILL, quirks=_QUIRKS))
USUAL_FOLDERS = ("agents/", "assets/", "references/", "scripts/")
"""Where a skill keeps its supporting files."""
OWN_FOLDER = r"\$\{?(?:CLAUDE_)?SKILL_(?:DIR|ROOT)\}?|\{baseDir\}|[<{]skill[-_](?:dir|root|path)[>}]"
"""A pattern for the ways in which skills refer to their own folder."""

ANY_HARNESS = Harness(
    id="agent-skills",
    title="a harness that follows the Agent Skills specification",
    position=0,
    checked_against="skills-ref 0.1.1",
    search_paths=(),
    events={},
    tools=ToolNames({}, ""),
    permissions=None,
)
"""The reader of a file that is for no harness in particular. Reports do not list it among the harnesses."""
