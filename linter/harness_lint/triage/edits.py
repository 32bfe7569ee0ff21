"""Read the input of a hook that runs after a tool, from any harness."""

import json
import os

from harness_lint.triage import FACTS
from harness_lint.triage.files import may_be_an_agent_file

_IN_A_PATCH = ("*** Add File: ", "*** Update File: ", "*** Move to: ")
_IN_THE_NAME_OF_AN_EDIT = ("edit", "write", "replace", "patch", "create")


def event_in(text: str | bytes) -> dict[str, object]:
    """Return the JSON object in a text, or an empty one."""
    try:
        event = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return event if isinstance(event, dict) else {}


def edited_files(event: dict[str, object]) -> list[str]:
    """Return the absolute paths of the edited files that are worth a lint.

    Some harnesses run another's hooks, and some ignore the matcher, so every harness's keys are tried.
    """
    tool = str(event.get("tool_name") or event.get("toolName") or "edit").lower()
    if not any(word in tool for word in _IN_THE_NAME_OF_AN_EDIT):
        return []
    names = [name for key in FACTS["path_keys"] for name in _strings_at(event, key)]
    for patch in (patch for key in FACTS["patch_keys"] for patch in _strings_at(event, key)):
        names += (
            line.partition(": ")[2].strip() for line in patch.split("\n") if line.startswith(_IN_A_PATCH)
        )
    folder = "".join(_strings_at(event, "cwd"))
    paths = dict.fromkeys(os.path.abspath(os.path.join(folder, name)) for name in names)
    return [path for path in paths if os.path.isfile(path) and may_be_an_agent_file(path)]


def _strings_at(value: object, dotted_keys: str) -> list[str]:
    for key in dotted_keys.split("."):
        value = event_in(value) if isinstance(value, str) else value  # a tool's arguments may be JSON in JSON
        value = value.get(key) if isinstance(value, dict) else None
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]
