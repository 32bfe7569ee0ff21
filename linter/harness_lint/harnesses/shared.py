"""What no one harness owns: AGENTS.md and the Agent Skills specification."""

from harness_lint.harnesses.harness import Lookup
from harness_lint.manifests.types import SkillManifest
from harness_lint.primitives import fields
from harness_lint.primitives.entry import Entry
from harness_lint.primitives.entry_file import PLAIN_INSTRUCTIONS, EntryFile

NAME = fields.text("name")
DESCRIPTION = fields.text("description")
MODEL = fields.text("model")

AGENTS_MD = Lookup("AGENTS.md", PLAIN_INSTRUCTIONS, borrowed=True)

STANDARD_SKILL = Entry(SkillManifest, (NAME, DESCRIPTION))
STANDARD_SKILL_FILE = EntryFile(entry=STANDARD_SKILL)
