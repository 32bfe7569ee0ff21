"""Ask a real harness what it loaded, in the quickest way that shows it. A sweep names one of these.

Each check returns text that holds a probe's sign if the harness loaded that probe. Like sessions.py, this
runs in a network of its own.
"""

import itertools
import json
import re
import shutil
import subprocess
import sys
import time
import urllib.error
import urllib.request
from functools import cache
from pathlib import Path

from tests.real_harnesses.sessions import Box

ALONE = "probe0000"
"""The sign of a probe that has a project to itself."""
_OPENCODE = "http://127.0.0.1:8472"
_NUMBERS = itertools.count()
# Starting Gemini CLI takes over a second, so this calls the function with which it reads its settings.
_GEMINI_LOADER = """
const {loadSettings} = await import(process.argv[1]);
for await (const folder of (await import("readline")).createInterface({input: process.stdin})) {
  try { console.log(loadSettings(folder).errors.length) } catch { console.log(1) }
}
"""


def session(box):
    box.output_of(box.setup.session("Hi"))
    return box.log.read_text()


def claude_code_start(box):
    box.output_of(["claude", "--init-only"])
    return box.log.read_text()


def claude_code_lists(box):
    """The first message of a session lists the skills, commands, agents and MCP servers."""
    said = box.output_of([*box.setup.session("Hi"), "--output-format", "stream-json", "--verbose"])
    first = next(json.loads(line) for line in said.splitlines() if '"subtype":"init"' in line)
    return json.dumps([first[key] for key in ("slash_commands", "skills", "agents", "mcp_servers")]) + (
        box.log.read_text()
    )


def claude_code_plugins(box):
    folders = (str(path.parent) for path in sorted(box.project.glob("*/.claude-plugin")))
    plugins = [word for folder in folders for word in ("--plugin-dir", folder)]
    box.output_of(["claude", *plugins, "--init-only"])
    return box.log.read_text()


def codex_config(box):
    return "" if "Error: " in box.output_of(box.setup.server_list) else ALONE


def copilot_skills(box):
    return box.output_of(["copilot", "skill", "list"]).partition("failed to load")[0]


def copilot_settings(box):
    return "" if "could not be loaded" in box.output_of(["copilot", "skill", "list"]) else ALONE


def copilot_agents(box):
    """Its log names each agent that it refuses."""
    shutil.rmtree(logs := box.scratch / "home/.copilot/logs", ignore_errors=True)
    session(box)
    errors = [line for path in logs.iterdir() for line in path.read_text().splitlines() if "[ERROR]" in line]
    names = (path.stem for path in box.project.glob(".github/agents/*"))
    return " ".join(name for name in names if not any(name in line for line in errors))


def copilot_servers(box):
    return "\n".join(re.findall(r'^ +"probe\d+": \{', box.output_of(box.setup.server_list), re.MULTILINE))


def gemini_settings(box):
    loader = _gemini_loader(box)
    print(_unseen_copy(box), file=loader.stdin, flush=True)
    return ALONE if loader.stdout.readline() == "0\n" else ""


def gemini_command(box):
    """A command that is not loaded reaches the model as its own name."""
    box.output_of(box.setup.session("/sync"))
    return "" if '"/sync"' in box.log.read_text() else ALONE


def opencode_config(box):
    _start_opencode(box)
    query = f"?directory={_unseen_copy(box)}"
    try:
        urllib.request.urlopen(f"{_OPENCODE}/config{query}").close()
    except urllib.error.HTTPError:
        return ""
    urllib.request.urlopen(f"{_OPENCODE}/instance/dispose{query}", b"").close()
    return ALONE


def own_schema(box, harness):
    """Return the JSON Schema that the program holds for its own config."""
    if harness == "opencode":
        _start_opencode(box)
        return urllib.request.urlopen(f"{_OPENCODE}/doc").read().decode()
    box.output_of(box.setup.session("/update-config"))  # this skill gives the schema to the model
    texts = map(json.loads, re.findall(r'"(?:[^"\\]|\\.)*"', box.log.read_text()))
    start = "JSON Schema\n\n```json\n"
    text = next(text for text in texts if start in text).partition(start)[2]
    return json.dumps(json.JSONDecoder().raw_decode(text)[0])


def _unseen_copy(box):
    """A program that keeps running remembers each folder that it has read."""
    return shutil.copytree(
        box.project, box.scratch / f"copy{next(_NUMBERS)}", ignore=shutil.ignore_patterns(".git")
    )


@cache
def _gemini_loader(box):
    bundle = Path(shutil.which("gemini")).resolve().parent
    chunk = next(
        path for path in sorted(bundle.glob("chunk-*.js")) if b"function loadSettings(" in path.read_bytes()
    )
    command = ["node", "--input-type=module", "--eval", _GEMINI_LOADER, str(chunk)]
    environment = box.environment | {"GEMINI_CLI_TRUST_WORKSPACE": "true"}
    return subprocess.Popen(
        command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


@cache
def _start_opencode(box):
    command = ["opencode", "serve", "--port", _OPENCODE.rpartition(":")[2]]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.Popen(command, cwd=box.scratch, env=box.environment, **quiet)
    for _ in range(100):
        try:
            return urllib.request.urlopen(f"{_OPENCODE}/global/health", timeout=2).close()
        except OSError:
            time.sleep(0.3)
    raise SystemExit("OpenCode's server did not start")


def _signs_in(box, check, files):
    for path in set(box.project.iterdir()) - {box.project / ".git"}:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for name, text in files.items():
        (box.project / name).parent.mkdir(parents=True, exist_ok=True)
        (box.project / name).write_text(text)
    box.log.write_text("")
    box.trust_the_project()
    return sorted(set(re.findall(r"probe\d{4}", check(box))))


if __name__ == "__main__":
    _, harness, scratch, name = sys.argv
    box = Box(harness, Path(scratch))
    box.trust_the_project()
    if name == own_schema.__name__:
        print(own_schema(box, harness))
    else:
        print(json.dumps([_signs_in(box, globals()[name], files) for files in json.load(sys.stdin)]))
