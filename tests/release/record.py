"""Record what a release offers, and the files that it writes, so that later versions can be held to them.

Run it with the Python of an environment in which that release is installed:
`RELEASE/bin/python -m tests.release.record`. A recording is never made again once its version is released.
"""

import inspect
import json
import shutil
import tempfile
from pathlib import Path

import click
from ruamel.yaml import YAML

import harness_lint as library
from harness_lint.cli.parsing import cli
from harness_lint.engine import rule
from harness_lint_rules import CODES
from tests.support.projects import CHECKOUT, FIXTURES, harness_lint, write_project

RELEASES = FIXTURES / "releases"


def interface():
    """One line for each public name, argument, flag, rule code, hook id and Action input."""
    return [
        *(line for name in library.__all__ for line in _library_name(name)),
        *(f"harness_lint.engine.rule.{name}" for name in rule.__all__ if hasattr(rule, name)),
        *_flags(),
        *(f"rule {code}" for code in CODES),
        *(f"hook {each['id']}" for each in _yaml(".pre-commit-hooks.yaml")),
        *(f"action {side} {name}" for side in ("inputs", "outputs") for name in _yaml("action.yml")[side]),
    ]


def _library_name(name):
    value = getattr(library, name)
    yield f"harness_lint.{name}"
    if not (inspect.isfunction(value) or inspect.isclass(value)) or name.endswith("Error"):
        return
    for index, each in enumerate(inspect.signature(value).parameters.values()):
        position = "by keyword" if each.kind is each.KEYWORD_ONLY else f"at {index}"
        default = "" if each.default is each.empty else f"={each.default!r}"
        yield f"harness_lint.{name}({each.name}{default}) {position}"


def _flags():
    context = click.Context(cli)
    for name in cli.list_commands(context):
        yield f"command {name}"
        for option in cli.get_command(context, name).params:
            for flag in option.opts if isinstance(option, click.Option) else ():
                yield f"command {name} {flag}"
                yield from (f"command {name} {flag} {each}" for each in getattr(option.type, "choices", ()))


def _yaml(name):
    return YAML(typ="safe").load(CHECKOUT / name)


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def record(folder):
    """`folder` holds the input: `faulty.json` and `pinned.json`, two projects, and `policy.json`."""
    (folder / "interface.txt").write_text("\n".join(interface()) + "\n")
    with tempfile.TemporaryDirectory() as scratch:
        faulty = write_project(Path(scratch, "faulty"), read_json(folder / "faulty.json"))
        (folder / "report.json").write_text(harness_lint(faulty, "--format", "json").stdout)
        harness_lint(faulty, "baseline")
        shutil.copy(faulty / ".harness-lint/baseline.json", folder)

        pinned = write_project(Path(scratch, "pinned"), read_json(folder / "pinned.json"))
        harness_lint(pinned, "pin", "api")
        shutil.copytree(pinned / ".harness-lint/pins", folder / "pins")
        (folder / "manifests").mkdir()
        for harness in harness_lint(pinned, "matrix", "--format", "json").json["harnesses"]:
            imported = harness_lint(pinned, "import", "--from", harness).stdout
            (folder / f"manifests/{harness}.json").write_text(imported)


def record_pins_of_what_was_known_later(folder):
    """`known-later.json` holds projects that have each thing which later releases judge differently."""
    pins = {}
    for name, files in read_json(folder / "known-later.json").items():
        with tempfile.TemporaryDirectory() as scratch:
            harness_lint(root := write_project(Path(scratch), files), "pin")
            paths = sorted(root.glob(".harness-lint/pins/*"))
            pins[name] = {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in paths}
    (folder / "known-later-pins.json").write_text(json.dumps(pins, indent=1) + "\n")


if __name__ == "__main__":
    record(RELEASES / library.__version__)
    record_pins_of_what_was_known_later(RELEASES / library.__version__)
