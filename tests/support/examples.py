"""Make the project that a rule's example describes."""

import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from unittest import mock

from generated.rules import steps_of
from harness_lint.engine import discovery
from tests.support.credentials import credential
from tests.support.projects import git, harness_lint, isolated_environment, write_project


def follow(root, example):
    environment = isolated_environment()
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    write_project(root, {})
    for path, text in steps_of(example):
        if path:
            write_project(root, {path: text.replace("<a real token>", credential("github"))})
        else:
            subprocess.run(["sh", "-c", text], cwd=root, env=environment, check=True)
    git(root, "add", "--all")
    return root


def lint_example(root, rule, *arguments):
    """The examples' JSON is written short, so its layout counts only for the rule about that."""
    ignored = [] if rule.code == "CANONICAL_NORMALIZATION" else ["--ignore", "CANONICAL_NORMALIZATION"]
    with _a_faulty_adapter() if rule.code == "ROUNDTRIP_MISMATCH" else nullcontext():
        return harness_lint(root, *arguments, *ignored)


def _a_faulty_adapter():
    honest_import = discovery.import_file

    def faulty_import(match):
        imported = honest_import(match)
        imported.manifests.clear()
        return imported

    return mock.patch.object(discovery, "import_file", faulty_import)
