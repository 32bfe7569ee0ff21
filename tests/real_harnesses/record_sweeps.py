"""Record what a real harness makes of each probe of its sweeps."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.real_harnesses.sandbox import AT_ONCE, about, sandbox
from tests.real_harnesses.sweep import compact, digest_of, probes_of
from tests.real_harnesses.trials import package_for, sweeps_of
from tests.support.projects import content_of

RECORDINGS = Path(__file__).with_name("recordings")
_PROBES_IN_A_PROJECT = 25
"""More would pass the room that a harness gives to its list of skills."""
_PROJECTS_IN_A_SANDBOX = 100


def recorded_sweeps(harness):
    return json.loads((RECORDINGS / f"{harness}.sweeps.json").read_text(encoding="utf-8"))


def record_sweeps(harness, folder):
    version, blocks, count = about(folder, package_for(harness))["version"], [], 0
    for name, sweep in sweeps_of(harness).items():
        probes = probes_of(sweep)
        groups = _in_groups(probes, _PROBES_IN_A_PROJECT if sweep.together else 1)
        projects = [
            {
                path: content_of(entry).decode()
                for probe in group
                for path, entry in sweep.files(probe.table, probe.sign).items()
            }
            for group in groups
        ]
        seen = _signs(harness, folder, version, sweep.check, projects)
        verdicts = [probe.sign in signs for group, signs in zip(groups, seen, strict=True) for probe in group]
        lines = (
            f"{json.dumps(path)}: {json.dumps(each)}" for path, each in compact(probes, verdicts).items()
        )
        head = f'"{name}": {{"version": "{version}", "probes": "{digest_of(sweep, probes)}", "loads": {{\n'
        blocks.append(head + ",\n".join(lines) + "\n}}")
        count += len(probes)
    (RECORDINGS / f"{harness}.sweeps.json").write_text("{\n" + ",\n".join(blocks) + "\n}\n")
    print(f"{harness}: {count} values")


def _signs(harness, folder, version, check, projects):
    """Return the signs that each project gave. They are kept in the folder, so that none is run twice."""
    cache = folder / f"{harness}-{version}-{check}.jsonl"
    known = dict(map(json.loads, cache.read_text().splitlines())) if cache.exists() else {}
    new = list({_key(each): each for each in projects if _key(each) not in known}.values())
    batches = _in_groups(new, min(len(new) // AT_ONCE + 1, _PROJECTS_IN_A_SANDBOX))
    with ThreadPoolExecutor(AT_ONCE) as pool, cache.open("a", buffering=1) as file:
        for batch, seen in zip(
            batches, pool.map(partial(_run, harness, folder, check), batches), strict=True
        ):
            for project, signs in zip(batch, seen, strict=True):
                known[_key(project)] = signs
                print(json.dumps([_key(project), signs]), file=file)
    return [known[_key(each)] for each in projects]


def _run(harness, folder, check, projects):
    with sandbox(folder, package_for(harness), {}) as (_, run):
        return json.loads(run("checks", harness, check, json.dumps(projects)))


def _key(project):
    return hashlib.sha256(json.dumps(project).encode()).hexdigest()


def _in_groups(members, size):
    return [members[start : start + size] for start in range(0, len(members), size)]
