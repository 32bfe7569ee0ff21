"""OpenCode, in the spellings of versions 1 and 2. Reference: anomalyco/opencode."""

from harness_lint.harnesses.harness import Harness, Startup
from harness_lint.harnesses.opencode.locations import SEARCH_PATHS, WRONG_PATHS
from harness_lint.harnesses.opencode.policy import PERMISSION_FORMAT
from harness_lint.harnesses.opencode.tools import TOOLS
from harness_lint.manifests.types import SkillManifest
from harness_lint.spec.path_pattern import PathPattern

HARNESS = Harness(
    id="opencode",
    title="OpenCode",
    position=3,
    checked_against="1.19.5",
    events={},
    tools=TOOLS,
    permissions=PERMISSION_FORMAT,
    locations=SEARCH_PATHS,
    wrong_paths=WRONG_PATHS,
    startup=Startup(nearest_first=True),
    one_per_name=[SkillManifest],
    hook_code=[
        PathPattern(f".opencode/{folder}/*.{extension}")
        for folder in ("plugins", "plugin")
        for extension in ("js", "ts")
    ],
)
