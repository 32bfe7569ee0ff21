from harness_lint.spec.key_table import KeyTable
from tests.real_harnesses.sweep import Sweep, as_declared
PACKAGES = ["@anthropic-ai/claude-code"]
SETTINGS=".claude/settings.json"
def _marked(sign):
    return {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": f"mark {sign}"}]}]}}
SWEEPS={"settings": Sweep(as_declared(KeyTable("harness_lint.harnesses.claude_code","settings")), lambda table,_: {SETTINGS: {"json": table}}, "claude_code_start", _marked, unswept=["hooks","disableAllHooks"])}
