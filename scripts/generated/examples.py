"""Read a rule's examples, and make the projects that they describe."""

import os
import re
import string
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest import mock

from harness_lint.adapters.importing import import_file
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.engine.rule import Rule
from harness_lint.formats.results import Imported

_STEP = re.compile(r"^\$ (?P<command>.*)\n|^# (?P<path>\S+)\n(?P<text>(?:(?![#$] ).*\n)*)", re.MULTILINE)
_FICTIONAL_TOKEN = "ghp_" + "".join(Random(0).choices(string.ascii_letters + string.digits, k=36))


class Step(NamedTuple):
    """A file to write, or with no path a command to run."""

    path: str | None
    text: str


def steps_of(example: str) -> Iterator[Step]:
    for step in _STEP.finditer(example + "\n"):
        yield Step(step["path"], step["text"] if step["path"] else step["command"] + "\n")


def follow(example: str, root: Path) -> Path:
    """Take its steps in a git repository, with no part for the user's own git config."""
    environment = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    root.mkdir(exist_ok=True)
    for path, text in steps_of(f"$ git init --quiet\n{example}\n$ git add --all"):
        if path:
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(text.replace("<a real token>", _FICTIONAL_TOKEN).encode())
        else:
            subprocess.run(["sh", "-c", text], cwd=root, env=environment, check=True, capture_output=True)
    return root


def company_file_in(root: Path) -> str | None:
    """An example that has this file is linted with `--enforce`."""
    return str(path) if (path := root / "company.toml").is_file() else None


def adapters_for(rule: Rule) -> AbstractContextManager[object]:
    """One rule watches our own adapters, so its example needs a faulty one."""
    if rule.code != "ROUNDTRIP_MISMATCH":
        return nullcontext()
    return mock.patch("harness_lint.project.round_trip.import_file", _import_no_manifest)


def _import_no_manifest(harness_file: HarnessFile) -> Imported:
    imported = import_file(harness_file)
    imported.manifests.clear()
    return imported
