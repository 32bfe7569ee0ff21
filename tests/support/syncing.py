"""A repository whose source is Claude Code's, and the steps that people take in it."""

import json

from harness_lint.project.own_files import SYNC_FOLDER
from tests.support.projects import content_of, harness_lint, snapshot, write_project

CONFIG = ".harness-lint.toml"
SETTINGS, SERVERS = ".claude/settings.json", ".mcp.json"
SKILL, SKILL_COPY = ".claude/skills/notes/SKILL.md", ".agents/skills/notes/SKILL.md"
TOML, GEMINI, HOOKS = ".codex/config.toml", ".gemini/settings.json", ".codex/hooks.json"


def config(*targets, source="claude-code"):
    return {CONFIG: f'[sync]\nfrom = "{source}"\nto = {json.dumps(targets)}\n'}


def skill(body="Draft the notes.", name="notes"):
    return {
        f".claude/skills/{name}/SKILL.md": f"---\nname: {name}\ndescription: Drafts {name}\n---\n{body}\n"
    }


def servers(**arguments):
    entries = {name: {"command": f"{name}-mcp", "args": [each]} for name, each in arguments.items()}
    return {SERVERS: {"json": {"mcpServers": entries}}}


def group(*commands, matcher="Bash"):
    return {"matcher": matcher, "hooks": [{"type": "command", "command": each} for each in commands]}


def guards(*commands):
    return {SETTINGS: {"json": {"hooks": {"PreToolUse": [group(*commands)]}}}}


def denying(*rules, **more):
    return {SETTINGS: {"json": {"permissions": {"deny": list(rules), **more}}}}


class Team:
    def __init__(self, root, files, targets=("codex", "gemini"), source="claude-code"):
        self.root = write_project(root, config(*targets, source=source) | files)

    def save(self, files):
        """None deletes a file."""
        for path, entry in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).unlink() if entry is None else (self.root / path).write_bytes(
                content_of(entry)
            )
        return self

    def replace(self, path, old, new):
        assert old in self.text(path)
        return self.save({path: self.text(path).replace(old, new)})

    def text(self, path):
        return (self.root / path).read_bytes().decode() if (self.root / path).exists() else None

    def value(self, path):
        return json.loads(self.text(path))

    def run(self, *arguments):
        return harness_lint(self.root, *arguments)

    def sync(self, *options, status=0):
        """Also require that the lint foretells the run and agrees with it, and that a second is idle."""
        before, foretold = self.files, self.stale()
        run = self.run("sync", *options)
        assert run.status == status, run.output
        after = snapshot(self.root)
        assert foretold or self.files == before
        assert self.run("sync").status == status
        assert snapshot(self.root) == after
        assert status or not self.stale("info")
        return run

    def stale(self, severity="error"):
        report = self.run("--format", "json", "--select", "SYNC_STALE", "--verbose").json
        return sorted(each["path"] for each in report["findings"] if severity in (each["severity"], "info"))

    @property
    def files(self):
        """Everything but the record."""
        return {path: each for path, each in snapshot(self.root).items() if not path.startswith(SYNC_FOLDER)}

    def record_of(self, path):
        [found] = (
            each for each in (self.root / SYNC_FOLDER).iterdir() if f'path = "{path}"' in each.read_text()
        )
        return found.relative_to(self.root).as_posix()
