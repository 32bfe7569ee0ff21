"""Hold the rules to the verdict that each real harness gave on each value. No harness has to be installed."""

import pytest

from harness_lint.harnesses import HARNESSES
from tests.real_harnesses.agreement import agreement_of, compare
from tests.real_harnesses.record_sweeps import recorded_sweeps
from tests.real_harnesses.sweep import EVERYTHING, digest_of, probes_of
from tests.real_harnesses.trials import RECORDED, sweeps_of
from tests.support.projects import CHECKOUT

RECORD_AGAIN = "record again: see docs/key-tables.md"


@pytest.mark.parametrize("harness", RECORDED)
def test_the_recordings_are_of_todays_tables_and_release(harness):
    recorded = {name: (each["version"], each["probes"]) for name, each in recorded_sweeps(harness).items()}
    version = HARNESSES[harness].checked_against
    wanted = {name: (version, digest_of(each, probes_of(each))) for name, each in sweeps_of(harness).items()}
    assert recorded == wanted, RECORD_AGAIN


@pytest.mark.parametrize("harness", RECORDED)
def test_we_report_what_is_refused_and_no_error_for_what_loads(harness):
    agreement = agreement_of(harness)
    assert agreement.false_errors == []
    assert len(agreement.missed) <= agreement.refused / 100, agreement.missed
    assert agreement.row in (CHECKOUT / "docs/key-tables.md").read_text(encoding="utf-8")


def test_the_opposite_verdict_is_a_disagreement():
    sweep = sweeps_of("codex")["skill"]
    paths = [probe.path for probe in probes_of(sweep)]
    assert compare("codex", sweep, dict.fromkeys(paths, EVERYTHING)).false_errors
    assert compare("codex", sweep, dict.fromkeys(paths, ())).missed
