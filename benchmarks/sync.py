"""Time `sync`, and what its check adds to a lint: in copies of the folders given, and in made-up ones."""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

from repositories import write_harness_files
from timing import TOOLS, Job, in_turns, print_row, require

_CONFIG = '[sync]\nfrom = "claude-code"\nto = ["codex", "gemini"]\n'
_SYNC = ["harness-lint", "--command", "sync"]
_COMMANDS = {
    "sync, with nothing to change": _SYNC,
    "lint": TOOLS["harness-lint"],
    "lint without SYNC_STALE": [*TOOLS["harness-lint"], "--ignore", "SYNC_STALE"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--sizes", nargs="*", type=int, default=(100, 1_000), help="of the made-up ones")
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    require("harness-lint")

    print_row("repository", *_COMMANDS, is_heading=True)
    with tempfile.TemporaryDirectory() as scratch:
        copies = [shutil.copytree(each, Path(scratch, each.name), symlinks=True) for each in options.folders]
        made_up = [write_harness_files(Path(scratch, f"{size} files"), size) for size in options.sizes]
        for folder in (*copies, *made_up):
            (folder / ".harness-lint.toml").write_text(_CONFIG)
            subprocess.run(_SYNC, cwd=folder, capture_output=True, check=True)
            timings = in_turns({name: Job(each, folder) for name, each in _COMMANDS.items()}, options.runs)
            print_row(folder.name, *timings.values())


if __name__ == "__main__":
    main()
