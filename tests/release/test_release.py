"""What a release offered keeps working, and the files that it wrote keep opening."""

import json
import shutil

import pytest

import harness_lint as library
from harness_lint.cli import jobs
from harness_lint.context.pins.entry import FORMAT
from harness_lint.engine.rule import (
    START_OF_FILE,
    Fix,
    Problem,
    Safety,
    Severity,
    Span,
    ValueChange,
    quoted,
    rule,
)
from tests.release.record import RELEASES, interface, read_json
from tests.support.projects import content_of, harness_lint, posix_only, snapshot, write_project

pytestmark = posix_only  # the projects hold links


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def faulty(release, tmp_path):
    """A project with a config that sets every key, and a finding of nearly every rule."""
    return write_project(tmp_path, read_json(release / "faulty.json"))


@pytest.fixture
def pinned(release, tmp_path):
    return write_project(tmp_path, read_json(release / "pinned.json"))


def test_every_name_argument_and_flag_is_still_there(release):
    released = (release / "interface.txt").read_text().splitlines()
    assert sorted(set(released) - set(interface())) == []


def test_the_report_keeps_its_fields_and_fingerprints(release, faulty):
    def fields(report):
        return {*report, *report["summary"], *report["files"][0], *report["findings"][0]}

    def identities(report):
        return {
            (each["code"], each["path"], each["line"], each["fingerprint"]) for each in report["findings"]
        }

    released, report = read_json(release / "report.json"), harness_lint(faulty, "--format", "json").json
    assert report["format"] == released["format"]
    assert fields(released) - fields(report) == set()
    assert identities(released) - identities(report) == set()


def test_the_config_and_the_baseline_hide_what_they_hid(release, faulty):
    shutil.copy(release / "baseline.json", faulty / ".harness-lint")
    run = harness_lint(faulty, "--format", "json")
    assert (run.status, run.json["findings"], run.json["summary"]["stale"]) == (0, [], 0)
    assert run.json["summary"]["baselined"] == len(read_json(release / "baseline.json")["findings"])


def drifted(root):
    report = harness_lint(root, "--format", "json", "--select", "PIN_DRIFT,PIN_INVALID").json
    return [each["path"] for each in report["findings"]]


def test_the_pins_do_not_drift_because_more_is_known(release, tmp_path):
    pins, edited = read_json(release / "known-later-pins.json"), ".github/copilot-instructions.md"
    for name, files in read_json(release / "known-later.json").items():
        root = write_project(tmp_path / name, files | pins[name])
        assert drifted(root) == [], name
        (root / edited).write_text("Skip the tests.\n")
        assert drifted(root) == [edited], name
        assert (harness_lint(root, "pin").status, drifted(root)) == (0, []), name


def test_the_pins_are_up_to_date_show_drift_and_are_upgraded(release, pinned):
    shutil.copytree(release / "pins", pinned / ".harness-lint/pins")
    assert drifted(pinned) == []
    (pinned / "docs/deeper.md").write_text("Wrap at 80.\n")
    assert drifted(pinned) == ["docs/deeper.md"]
    assert (harness_lint(pinned, "pin").status, drifted(pinned)) == (0, [])
    assert all(FORMAT.encode() in content for _, content in snapshot(pinned / ".harness-lint/pins").values())


def test_the_manifests_give_back_the_files_that_they_came_from(release, pinned):
    for stored in sorted((release / "manifests").iterdir()):
        exported = harness_lint(pinned, "export", str(stored), "--to", stored.stem, "--no-redact").json
        manifests = read_json(stored)["manifests"]
        assert {file["path"] for each in manifests for file in each["files"]} <= exported["files"].keys()
        for path, content in exported["files"].items():
            assert content_of(content) == (pinned / path).read_bytes(), path
        assert library.dump_manifests(library.load_manifests(manifests)) == manifests


def test_the_policy_gives_the_same_answers(release):
    policy = library.load_policy(read_json(release / "policy.json"))
    assert [library.disposition(policy, role, "tracker.close") for role in policy.roles] == ["ask", "deny"]


def test_a_rule_that_uses_all_of_the_first_documented_interface_still_runs(tmp_path, monkeypatch):
    seen = []

    @rule("SHOP_EVERYTHING", Severity.ERROR, fixes=Safety.SAFE)
    def everything(file, context):
        [load], [server] = file.used_loads, file.loads[0].servers
        seen.append((file.path, context.root, load.harness.id, load.harness.title))
        seen.append((server.name, server.entry, server.address, load.document.value))
        keys = (*server.keys, "command")
        if '"old"' in file.source.text:
            assert load.document.key_span(keys).end < load.document.value_span(keys).start
            yield Problem(START_OF_FILE, "first", "help")
            fix = Fix(ValueChange(keys, "new"))
            yield Problem(
                Span(0, 1), quoted("a"), "help", harness=load.harness, severity=None, fix=fix, identity="a"
            )

    monkeypatch.setattr(jobs, "RULES", [everything])
    config = {"mcpServers": {"a": {"command": "old"}}}
    run = harness_lint(write_project(tmp_path, {".mcp.json": {"json": config}}), "--fix")
    assert seen[:2] == [
        (".mcp.json", tmp_path.as_posix(), "claude-code", "Claude Code"),
        ("a", {"command": "old"}, "old", config),
    ]
    assert run.status == 1
    assert json.loads((tmp_path / ".mcp.json").read_text())["mcpServers"]["a"] == {"command": "new"}
