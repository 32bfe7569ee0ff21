"""Run one of this package's modules beside an installed harness, cut off from the rest of the machine."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.projects import CHECKOUT, write_project

# No network, no variable of ours, and no process that outlives the session.
_ISOLATED = "unshare --map-root-user --net --pid --fork --kill-child --mount-proc env -i".split()
AT_ONCE = 2 * os.cpu_count()
"""A session spends much of its time waiting."""


def about(folder, package):
    return json.loads((folder / "node_modules" / package / "package.json").read_text())


@contextmanager
def sandbox(folder, package, files):
    """Yield the scratch folder, which holds the project, and a function that runs a module there."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        write_project(scratch / "project", files)
        programs = {
            name: folder / "node_modules" / package / path
            for name, path in about(folder, package)["bin"].items()
        }
        links = {
            name: {"symlink": path} for name, path in (programs | {"node": shutil.which("node")}).items()
        }
        write_project(scratch / "bin", links, use_git=False)
        # Some of the programs unpack themselves into the cache, which is too slow to repeat.
        variables = [f"PATH={scratch}/bin:{os.defpath}", f"XDG_CACHE_HOME={folder}/cache/{package}"]

        def run(module, harness, argument, stdin=""):
            command = [
                sys.executable,
                "-m",
                f"tests.real_harnesses.{module}",
                harness,
                str(scratch),
                argument,
            ]
            return subprocess.run(
                [*_ISOLATED, *variables, *command],
                cwd=CHECKOUT,
                check=True,
                input=stdin,
                stdout=subprocess.PIPE,
                text=True,
            ).stdout

        yield scratch, run
