"""The package of rules that docs/own-rules.md shows, and a project for it to find fault with."""

import re

from tests.support.projects import CHECKOUT

_BLOCKS = re.findall(
    r"```\w+\n# (\S+)\n(.*?)```", (CHECKOUT / "docs/own-rules.md").read_text("utf-8"), re.DOTALL
)
DOCUMENTED = dict(_BLOCKS)
PACKAGE = {name: DOCUMENTED[name] for name in ("pyproject.toml", "shop_rules.py")}
CODE = "SHOP_SERVER_NOT_ALLOWED"
CONFIG = {".harness-lint.toml": DOCUMENTED[".harness-lint.toml"]}
SERVERS = {
    ".mcp.json": {
        "json": {
            "mcpServers": {
                "docs": {"type": "http", "url": "https://docs.example.com/mcp"},
                "tracker": {"command": "npx", "args": ["-y", "@example/tracker-mcp@1.4.2"]},
                "notes": {"command": "notes-mcp"},
            }
        }
    }
}
