"""`harness-lint matrix`: each harness's hooks, MCP servers and skills, side by side."""
