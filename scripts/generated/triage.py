"""The few facts that the agent hook reads before it decides to import anything."""

from harness_lint.discovery.candidates import TOP_NAMES
from harness_lint.formats.config_file import ConfigFile
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.shared import SKILL_FILE


def triage_facts() -> dict[str, list[str]]:
    harnesses = HARNESSES.values()
    hooks = [each.agent_hook for each in harnesses if each.agent_hook]
    plugins = [each.plugins for each in harnesses if each.plugins]
    locations = [location for each in harnesses for location in each.search_paths]
    locations += [location for each in plugins for location in each.search_paths]
    facts = {
        "names": TOP_NAMES,
        "beside_supporting_files": {SKILL_FILE},
        "configs": {
            each.location.literal_start
            for each in locations
            if isinstance(each.format, ConfigFile) and each.format.sections
        },
        "path_keys": {key for hook in hooks for key in hook.path_keys},
        "patch_keys": {key for hook in hooks for key in hook.patch_keys},
    }
    return {name: sorted(values) for name, values in facts.items()}
