"""A project that works, and commits that break it without touching the file that suffers."""

from tests.support.projects import git, write_project

SCRIPT = {"text": "#!/bin/sh\nexit 0\n", "executable": True}
LEAK = "Use {{secret:github}}.\n"


def settings(script):
    hook = {"type": "command", "command": f'"$CLAUDE_PROJECT_DIR"/{script}'}
    return {".claude/settings.json": {"json": {"hooks": {"Stop": [{"hooks": [hook]}]}}}}


def server(command):
    return {".mcp.json": {"json": {"mcpServers": {"a": {"command": command}}}}}


PROJECT = {
    **settings("tools/check.sh"),
    **server("./mcp/serve.sh"),
    "tools/check.sh": SCRIPT,
    "mcp/serve.sh": SCRIPT,
    "CLAUDE.md": "@docs/style.md\n",
    "docs/style.md": "Use tabs.\n",
    ".claude/skills/notes/SKILL.md": "---\ndescription: Drafts notes.\n---\nRead `references/form.md`.\n",
    ".claude/skills/notes/references/form.md": "One line each.\n",
    "GEMINI.md": "See /home/mlopez/shop/old.md.\n",
}
"""The finding in GEMINI.md is an earlier one."""


def running(*arguments):
    return lambda root: git(root, *arguments)


def staging(staged, untracked=None):
    def change(root):
        git(write_project(root, staged | (untracked or {}), use_git=False), "add", "--", *staged)

    return change


def un_executing(path):
    def change(root):
        (root / path).chmod(0o644)
        git(root, "add", "--chmod=-x", path)

    return change


REFUSED = {
    "a hook's script is deleted": (running("rm", "tools/check.sh"), "HOOK_SCRIPT_MISSING"),
    "a hook's script is renamed": (running("mv", "tools/check.sh", "tools/b.sh"), "HOOK_SCRIPT_MISSING"),
    "a hook's script is not executable": (un_executing("tools/check.sh"), "HOOK_SCRIPT_NOT_EXECUTABLE"),
    "a hook's script is untracked": (staging(settings("new.sh"), {"new.sh": SCRIPT}), "git add new.sh"),
    "a server's script is deleted": (running("rm", "mcp/serve.sh"), "REFERENCE_BROKEN"),
    "a server's script is not executable": (un_executing("mcp/serve.sh"), "HOOK_SCRIPT_NOT_EXECUTABLE"),
    "a server's script is untracked": (staging(server("./b/a.sh"), {"b/a.sh": SCRIPT}), "git add b/a.sh"),
    "an import is renamed": (running("mv", "docs/style.md", "docs/code.md"), "REFERENCE_BROKEN"),
    "an import is no longer tracked": (running("rm", "--cached", "docs/style.md"), "git add docs/style.md"),
    "an import gets a secret": (staging({"docs/style.md": LEAK}), "SECRET_LITERAL"),
    "a skill's file is deleted": (running("rm", "-r", ".claude/skills/notes/references"), "PATH_MISSING"),
    "a skill's file is untracked": (
        running("rm", "-r", "--cached", ".claude/skills/notes/references"),
        "git add .claude",
    ),
    "a file with an earlier finding is changed": (
        staging({"GEMINI.md": PROJECT["GEMINI.md"] + "Hi.\n"}),
        "ABSOLUTE_PATH",
    ),
}
"""Each change, with what the refusal must say."""
ACCEPTED = {
    "another file is changed": staging({"src/a.py": ""}),
    "there are untracked drafts": staging(
        {"a.py": ""}, {".codex/config.toml": "[", ".claude/rules/a.md": LEAK}
    ),
    "a mistake is not staged": staging({"a.py": ""}, {"docs/style.md": LEAK}),
    "a script goes with its hook": running("rm", "tools/check.sh", ".claude/settings.json"),
}
