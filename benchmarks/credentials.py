"""Count the fictional credentials and the look-alikes that harness-lint and detect-secrets report.

It exits 1 if harness-lint misses a target.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from credential_samples import CREDENTIALS, GROUPS, LABELLED, LOOK_ALIKES, PLACES, STAND_INS, URLS, Value
from timing import print_row

_MOST_FALSE_ALARMS = 0.05


class Sample(NamedTuple):
    place: str
    value: Value
    path: str
    text: str


def _samples(seed: int) -> Iterator[Sample]:
    draw = random.Random(seed)
    for number, (name, place) in enumerate(PLACES.items()):
        for index, each in enumerate([*CREDENTIALS, *LOOK_ALIKES]):
            # Nobody puts an id where only a credential can stand, so a stand-in takes its turn there.
            value = each if each in CREDENTIALS or place.has_a_label else STAND_INS[index % len(STAND_INS)]
            drawn = value.drawn(draw)
            drawn = quote(drawn, safe="") if place.group == URLS and value in CREDENTIALS else drawn
            yield Sample(name, value, f"{number}-{index}/{place.path}", place.holding(value, drawn))


def _output(root: Path, *command: str) -> str:
    return subprocess.run(command, cwd=root, stdout=subprocess.PIPE, text=True, check=False).stdout


def _by_harness_lint(root: Path) -> set[str]:
    report = _output(root, "harness-lint", "check", "--select", "SECRET_LITERAL", "--format", "json")
    return {finding["path"] for finding in json.loads(report)["findings"]}


def _by_detect_secrets(root: Path) -> set[str]:
    """Without `--no-verify` it would send what it finds to the services."""
    return set(json.loads(_output(root, "detect-secrets", "scan", "--all-files", "--no-verify"))["results"])


_TOOLS = {"harness-lint": _by_harness_lint, "detect-secrets": _by_detect_secrets}


def _share(samples: list[Sample], reported: set[str]) -> float:
    return sum(sample.path in reported for sample in samples) / len(samples)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--list", action="store_true", help="list what harness-lint gets wrong")
    options = parser.parse_args()
    samples = list(_samples(options.seed))
    with tempfile.TemporaryDirectory() as scratch:
        for sample in samples:
            (path := Path(scratch, sample.path)).parent.mkdir(parents=True)
            path.write_text(sample.text, encoding="utf-8")
        reported = {name: tool(Path(scratch)) for name, tool in _TOOLS.items()}

    ours, real = reported["harness-lint"], [each for each in samples if each.value in CREDENTIALS]
    rows = {group: [each for each in real if PLACES[each.place].group == group] for group in GROUPS}
    innocent = [each for each in samples if each.value not in CREDENTIALS]
    print_row("reported", "samples", *_TOOLS, is_heading=True)
    for name, row in {**{f"credentials in {g}": rows[g] for g in GROUPS}, "look-alikes": innocent}.items():
        print_row(name, f"{len(row):,}", *(f"{_share(row, paths):.1%}" for paths in reported.values()))
    for sample in samples if options.list else ():
        if (sample.path in ours) != (sample.value in CREDENTIALS):
            print(f"{'false alarm' if sample.path in ours else 'miss'}: {sample.value.label}, {sample.place}")
    finds_enough = all(_share(rows[g], ours) >= (0.99 if g == LABELLED else 0.85) for g in GROUPS)
    return int(not (finds_enough and _share(innocent, ours) <= _MOST_FALSE_ALARMS))


if __name__ == "__main__":
    sys.exit(main())
