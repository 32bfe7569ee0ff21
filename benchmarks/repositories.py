"""Write made-up repositories. The same size gives the same bytes."""

import json
import random
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from pathlib import Path
from string import ascii_letters, digits

SIZES = (20, 1_000, 10_000)
_WORDS = (
    "the a of to and before after each order invoice ledger customer schema migration review test release "
    "branch check write read run keep change report \u2014 `make` `src/billing/ledger.py` --dry-run token"
).split()
_CODE = """```python
client = Client(base_url="https://api.example.com/v1", api_key=os.environ["SHOP_API_KEY"])
rows: list[Order] = client.orders.list(status="open", page_size=50)
```"""
_PARAGRAPHS = 6


def write_harness_files(folder: Path, size: int) -> Path:
    """A monorepo with this many harness files, twenty in each project. One in forty has a finding."""
    prose = random.Random(0)
    return _written(folder, islice((file for number in count() for file in _project(number, prose)), size))


def write_one_project(folder: Path, size: int) -> Path:
    """One project with this many harness files, nearly all of them skills, agents and commands."""
    prose = random.Random(0)
    more = (
        (path.partition(f"-{number}/")[2].replace("/do-", f"/do-{number}-"), text)
        for number in count(1)
        for path, text in _project(number, prose)
        if any(kind in path for kind in ("/skills/", "/agents/", "/commands/"))
    )
    return _written(folder, islice(chain(_project(0, prose), more), size))


def write_large_configs(folder: Path, size: int) -> Path:
    """Configs with this many hooks, deny rules and MCP servers each.

    Every server for Codex has a secret, and a comment keeps half of them from being fixed.
    """
    chance = random.Random(0)
    hooks = [
        {"matcher": "Edit", "hooks": [{"type": "command", "command": f"make a{n}"}]} for n in range(size)
    ]
    rules = [f"Read(./secrets-{n}/**)" if n % 2 else f"Bash(deploy-{n}:*)" for n in range(size)]
    settings = {"permissions": {"deny": rules}, "hooks": {"PostToolUse": hooks}}
    servers = {f"tracker-{n}": {"command": "npx", "args": [f"tracker-{n}@1.2.3"]} for n in range(size)}
    tokens = ("ghp_" + "".join(chance.choices(ascii_letters + digits, k=36)) for _ in range(size))
    for_codex = (
        f'[mcp_servers.docs-{n}]\ncommand = "docs"\n[mcp_servers.docs-{n}.env]\n'
        f'TOKEN_{n} = "{token}"{" # mine" * (n % 2)}\n'
        for n, token in enumerate(tokens)
    )
    files = {
        "AGENTS.md": "Run the tests.\n",
        ".claude/settings.json": json.dumps(settings, indent=2) + "\n",
        ".mcp.json": json.dumps({"mcpServers": servers}, indent=2) + "\n",
        ".codex/config.toml": "\n".join(for_codex),
    }
    return _written(folder, files.items())


def commit(folder: Path) -> Path:
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "gc.auto=0"]
    subprocess.run(["git", *identity, "commit", "--quiet", "--message", "Save"], cwd=folder, check=True)
    return folder


def write_crowded_copy(repository: Path, folder: Path, size: int) -> Path:
    """The repository, with this many more tracked files that no harness loads."""
    shutil.copytree(repository, folder, symlinks=True)
    for number in range(size):
        path = folder / f"services/service-{number // 2000}/src/module-{number // 20 % 100}/part-{number}.ts"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    return _tracked(folder)


def _written(folder: Path, files: Iterable[tuple[str, str]]) -> Path:
    for path, text in files:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode())
    return _tracked(folder)


def _tracked(folder: Path) -> Path:
    for arguments in (["init", "--quiet"], ["add", "--all"]):
        subprocess.run(["git", *arguments], cwd=folder, check=True)
    return folder


def _project(number: int, prose: random.Random) -> Iterator[tuple[str, str]]:
    def sentence(words: int) -> str:
        return "Then " + " ".join(prose.choices(_WORDS, k=words)) + "."

    def body() -> str:
        return "\n\n".join(["# Steps", *(sentence(80) for _ in range(_PARAGRAPHS)), _CODE]) + "\n"

    def entry(name: str, more: str = "") -> str:
        return f"---\nname: {name}\ndescription: {sentence(25)}\n{more}---\n\n{body()}"

    root = f"packages/shop-{number}/" if number else ""
    hook = {"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "make format", "timeout": 30}]}
    settings = {"permissions": {"allow": ["Bash(make test)"]}, "hooks": {"PostToolUse": [hook]}}
    server = {"command": "npx", "args": ["-y", "tracker-mcp@1.2.3"], "env": {"TOKEN": "${TRACKER_TOKEN}"}}
    yield f"{root}AGENTS.md", body() + "See /home/mlopez/shop/notes.md.\n" * (number % 2)
    yield f"{root}CLAUDE.md", "@AGENTS.md\n"
    yield f"{root}.claude/settings.json", json.dumps(settings, indent=2) + "\n"
    yield f"{root}.mcp.json", json.dumps({"mcpServers": {"tracker": server}}, indent=2) + "\n"
    yield f"{root}.codex/config.toml", '[mcp_servers.docs]\nurl = "https://docs.example.com/mcp"\n'
    yield f"{root}.cursor/rules/sql.mdc", f"---\nglobs: *.sql\nalwaysApply: false\n---\n\n{body()}"
    for index in range(6):
        name = f"skill-{number}-{index}"
        metadata = "metadata:\n  owner: billing\n" * (index % 2)
        yield f"{root}.claude/skills/{name}/SKILL.md", entry(name, metadata)
    for index in range(4):
        name = f"helper-{number}-{index}"
        yield f"{root}.claude/agents/{name}.md", entry(name, "tools: Read, Grep\n")
        yield f"{root}.claude/commands/do-{index}.md", f"---\ndescription: {sentence(8)}\n---\n\n{body()}"
