"""Rewrite the files that are made from the code, unless they would list a word that is dead."""

import argparse
import sys
from pathlib import Path

from generated.capabilities import capabilities_page
from generated.config import config_page, config_schema
from generated.harnesses import harnesses_page
from generated.pre_commit_hooks import pre_commit_hooks
from generated.rules import rules_page
from generated.schemas import manifests_schema, policy_schema
from generated.triage import triage_facts
from generated.vocabulary import dead_vocabulary
from harness_lint.syntax.json_canonical import canonical

CHECKOUT = Path(__file__).resolve().parents[1]


def generated_files() -> dict[str, str]:
    pages = {
        "capabilities": capabilities_page(),
        "config": config_page(),
        "harnesses": harnesses_page(),
        "rules": rules_page(),
    }
    schemas = {"config": config_schema(), "manifests": manifests_schema(), "policy": policy_schema()}
    return {
        **{f"docs/{name}.md": text for name, text in pages.items()},
        **{
            f"linter/harness_lint/schemas/{name}.schema.json": canonical(schema) + "\n"
            for name, schema in schemas.items()
        },
        "linter/harness_lint/triage/facts.json": canonical(triage_facts()) + "\n",
        ".pre-commit-hooks.yaml": pre_commit_hooks(),
    }


def generate(checkout: Path, *, only_checks: bool) -> list[str]:
    """What is wrong."""
    if dead := list(dead_vocabulary()):
        return dead
    stale = []
    for name, text in generated_files().items():
        path = checkout / name
        if not only_checks:
            path.write_bytes(text.encode())
        elif not path.exists() or path.read_bytes() != text.encode():
            stale.append(f"{name} is stale: run scripts/generate.py")
    return stale


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    sys.exit("\n".join(generate(CHECKOUT, only_checks=parser.parse_args().check)) or 0)
