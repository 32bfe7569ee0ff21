"""What no one harness owns: AGENTS.md and the Agent Skills specification."""

from collections.abc import Collection

from harness_lint.harnesses.harness import Lookup
from harness_lint.manifests.types import SkillManifest
from harness_lint.primitives import fields, traits
from harness_lint.primitives.entry import Entry
from harness_lint.primitives.entry_file import PLAIN_INSTRUCTIONS
from harness_lint.primitives.spelling import EntrySpelling
from harness_lint.primitives.traits import Trait
from harness_lint.syntax.values import Table, strings_at

NAME = fields.text("name")
DESCRIPTION = fields.text("description")
MODEL = fields.text("model")

AGENTS_MD = Lookup("AGENTS.md", PLAIN_INSTRUCTIONS, borrowed=True)

NAME_AND_DESCRIPTION = (Trait.NAME, Trait.DESCRIPTION)
# `allowed-tools` is not among them: it waives approvals, and in one harness's tool names.
SKILL_KEYS = (
    traits.plain("license", Trait.LICENSE),
    traits.plain("compatibility", Trait.COMPATIBILITY),
    traits.plain("metadata", Trait.METADATA, dict),
)
USER_ONLY = traits.switch("disable-model-invocation", Trait.USER_ONLY)
RELEVANT_FILES = traits.plain("paths", Trait.RELEVANT_FILES, (str, list))

STANDARD_SKILL = Entry(
    SkillManifest, (NAME, DESCRIPTION), spelling=EntrySpelling(SKILL_KEYS, NAME_AND_DESCRIPTION)
)


def lists(config: Table, key: str, names: Collection[str]) -> bool:
    """Whether the list under a dotted key holds one of the names."""
    return any(name in names for name in strings_at(config, key))
