"""Record what real harnesses make of the trials and the sweeps. Linux only.

    python -m tests.real_harnesses.record FOLDER [HARNESS...]

FOLDER is one in which npm installed them. Only what changed is run again, or everything for a new version.
"""

import argparse
import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.real_harnesses.record_sweeps import RECORDINGS, record_sweeps
from tests.real_harnesses.sandbox import AT_ONCE, about, sandbox
from tests.real_harnesses.trial import STARTED
from tests.real_harnesses.trials import RECORDED, package_for, trials_of

_COMPLAINT = re.compile(r"(?i)error|invalid|fail|ignor|skip|cannot|unknown|expected|missing")
_ALWAYS_SAID = re.compile(r"PATH aliases|ask a human|Model metadata|Ripgrep|Use /mcp|docs")


def recordings_of(harness):
    """By the trial's name. Each line of the file is one."""
    path = RECORDINGS / f"{harness}.jsonl"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    recordings = {each["trial"]: each for each in map(json.loads, lines)}
    assert len(recordings) == len(lines), f"a trial is recorded twice in {path}"
    return recordings


def _verdict(harness, folder, name):
    trial, old = trials_of(harness)[name], recordings_of(harness).get(name, {})
    package = trial.package or package_for(harness)
    version = about(folder, package)["version"]
    if (old.get("project"), old.get("version")) == (trial.digest, version):
        return old
    with sandbox(folder, package, trial.files) as (scratch, run):
        options = {"prompts": trial.prompts, "lists_servers": "docs.example.com" in trial.signs}
        run("sessions", harness, json.dumps(options | {"installs": trial.installs, "call": trial.call}))
        log, said = ((scratch / each).read_text() for each in ("log", "said"))
    return {
        "trial": name,
        "version": version,
        "project": trial.digest,
        "started": STARTED in log,
        "signs": {sign: sign in log for sign in (*trial.signs, *trial.unwanted)},
        "said": _scrubbed(said, scratch),
    }


def _scrubbed(said, scratch):
    """The start of its first complaint, without paths, times or colours."""
    lines = [line for line in said.splitlines() if not _ALWAYS_SAID.search(line)]
    first = next((index for index, line in enumerate(lines) if _COMPLAINT.search(line)), len(lines))
    text = " ".join(line for line in lines[first : first + 2] if line != "Done.")
    text = text.replace(f"{scratch}/project/", "").replace(str(scratch), "")
    text = re.sub(r"\x1b\[[\d;]*m|\d{4}-\d\d-\d\dT\S+|(?:file://)?/\S*node_modules\S*|err_\w+", "", text)
    return " ".join(text.split())[:200]


def _record_trials(harness, folder):
    with ThreadPoolExecutor(AT_ONCE) as pool:
        verdicts = list(pool.map(partial(_verdict, harness, folder), trials_of(harness)))
    (RECORDINGS / f"{harness}.jsonl").write_text("".join(json.dumps(each) + "\n" for each in verdicts))
    print(f"{harness}: {len(verdicts)} trials")


def _print_schema(harness, folder):
    with sandbox(folder, package_for(harness), {}) as (_, run):
        print(run("checks", harness, "own_schema"))


def main():
    steps = {"trials": _record_trials, "sweeps": record_sweeps}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("harnesses", nargs="*", default=RECORDED)
    parser.add_argument("--only", choices=steps)
    parser.add_argument("--print-schema", action="store_true", help="print the program's own JSON Schema")
    options = parser.parse_args()
    chosen = [steps[options.only]] if options.only else steps.values()
    for harness in options.harnesses:
        for step in [_print_schema] if options.print_schema else chosen:
            step(harness, options.folder.resolve())


if __name__ == "__main__":
    main()
