"""Compare our findings with the recorded verdicts of the sweeps.

python -m tests.real_harnesses.agreement [HARNESS...] prints each disagreement, and the table of the docs.
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from harness_lint.engine.baseline import Baseline
from harness_lint.engine.lint import Job, Linter
from harness_lint.harnesses import HARNESSES
from harness_lint.project.config import Config
from harness_lint.project.scope import Scope
from harness_lint.project.severity import Severity
from harness_lint.tree.tree import Tree
from harness_lint_rules import RULES
from tests.real_harnesses.record_sweeps import recorded_sweeps
from tests.real_harnesses.sweep import probes_of, was_loaded
from tests.real_harnesses.trials import RECORDED, sweeps_of
from tests.support.projects import content_of

# The other rules would report the probes for what they say, such as a script that is not there.
_CODES = ("FIELD_", "HOOK_SHAPE", "HOOK_MATCHER", "PROVIDER_ENTRY", "FRONTMATTER", "REFERENCE")
_RULES = [rule for rule in RULES if rule.code.startswith(_CODES)]


class Agreement(NamedTuple):
    harness: str
    refused: int
    loaded: int
    missed: list[str]
    """The refused values for which we give no error or warning."""
    false_errors: list[str]

    @property
    def row(self):
        reported = self.refused - len(self.missed)
        share = f"{reported:,} ({reported / self.refused:.1%})"
        cells = (HARNESSES[self.harness].release, f"{self.refused:,}", share, f"{self.loaded:,}")
        return f"| {' | '.join(cells)} | {len(self.false_errors)} |"


def agreement_of(harness):
    recorded = recorded_sweeps(harness)
    parts = [
        compare(harness, each, recorded[name]["loads"], name) for name, each in sweeps_of(harness).items()
    ]
    _, refused, loaded, missed, false_errors = zip(*parts, strict=True)
    return Agreement(harness, sum(refused), sum(loaded), _joined(missed), _joined(false_errors))


def compare(harness, sweep, loads, name=""):
    probes, missed, false_errors = probes_of(sweep), [], []
    for probe in probes:
        findings = findings_in(harness, sweep.files(probe.table, probe.sign))
        errors = [each.message for each in findings if each.severity is Severity.ERROR]
        label = f"{name}: {probe.path} = {json.dumps(probe.value)}"
        if was_loaded(probe, loads):
            false_errors += [f"{label}: {each}" for each in errors[:1]]
        elif not any(each.severity.reaches(Severity.WARNING) for each in findings):
            missed.append(label)
    loaded = sum(was_loaded(probe, loads) for probe in probes)
    return Agreement(harness, len(probes) - loaded, loaded, missed, false_errors)


def findings_in(harness, files):
    tree = Tree.of({path: content_of(entry) for path, entry in files.items()})
    job = Job(Scope(Path("/project")), tree, Config(harnesses=[harness]), _RULES, Baseline())
    result = Linter(job).result()
    assert not result.crashes, result.crashes
    return [each for file in result.files for each in file.findings if harness in each.harnesses]


def _joined(lists):
    return [each for members in lists for each in members]


if __name__ == "__main__":
    agreements = [agreement_of(harness) for harness in sys.argv[1:] or RECORDED]
    for each in agreements:
        print(*(f"missed: {label}\n" for label in each.missed), sep="", end="")
        print(*(f"false error: {label}\n" for label in each.false_errors), sep="", end="")
    print(*(each.row for each in agreements), sep="\n")
