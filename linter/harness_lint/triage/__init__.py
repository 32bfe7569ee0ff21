"""Tell quickly that an edit cannot concern harness-lint, which is true of most.

Importing the harnesses would take several times as long as Python's own start. So this package reads the few
facts that it needs from `facts.json`, which scripts/generate.py writes, and does without pathlib and typing.
"""

import json
import os

with open(os.path.join(os.path.dirname(__file__), "facts.json"), "rb") as _file:
    FACTS: dict[str, list[str]] = json.load(_file)
