"""The round trip can fail: an import that drops a manifest, or gets a field wrong, comes out lossy."""

from dataclasses import fields

import pytest

from harness_lint import import_from
from harness_lint.harnesses import HARNESSES
from harness_lint.project import round_trip
from tests.support.projects import fixture_files, harness_lint, write_fixture

EVERY_MANIFEST = [
    pytest.param(harness, manifest, id=f"{harness}-{manifest.kind}-{index}")
    for harness in HARNESSES
    for index, manifest in enumerate(import_from(harness, fixture_files(f"{harness}/clean")).manifests)
]
PROVENANCE = {"kind", "source_harness", "known_compatible", "files", "harness_specific"}


@pytest.fixture
def lint_with(tmp_path, monkeypatch):
    """Lint a clean project with an import that tampers with one manifest."""
    honest_import = round_trip.import_file

    def lint(harness, target, tamper):
        def faulty_import(harness_file):
            imported = honest_import(harness_file)
            if target in imported.manifests:
                tamper(imported.manifests, imported.manifests[imported.manifests.index(target)])
            return imported

        monkeypatch.setattr(round_trip, "import_file", faulty_import)
        write_fixture(tmp_path, f"{harness}/clean", use_git=False)
        return harness_lint(tmp_path, "--format", "json").json

    return lint


def is_reported_lossy(report, path):
    states = {file["path"]: file["roundtrip"] for file in report["files"]}
    findings = {(finding["code"], finding["path"]) for finding in report["findings"]}
    return states[path] == "lossy" and ("ROUNDTRIP_MISMATCH", path) in findings


@pytest.mark.parametrize(("harness", "manifest"), EVERY_MANIFEST)
def test_a_dropped_manifest_is_lossy(lint_with, harness, manifest):
    report = lint_with(harness, manifest, list.remove)
    assert is_reported_lossy(report, manifest.files[0].path)


@pytest.mark.parametrize(("harness", "manifest"), EVERY_MANIFEST)
def test_any_changed_field_is_lossy(lint_with, harness, manifest):
    unnoticed = []
    for name in {field.name for field in fields(manifest)} - PROVENANCE:
        wrong = ["wrong"] if isinstance(getattr(manifest, name), list) else "wrong"
        report = lint_with(
            harness, manifest, lambda _, own, name=name, wrong=wrong: setattr(own, name, wrong)
        )
        if not is_reported_lossy(report, manifest.files[0].path):
            unnoticed.append(name)
    assert unnoticed == []


@pytest.mark.parametrize(("harness", "manifest"), EVERY_MANIFEST)
def test_any_lost_structure_is_lossy(lint_with, harness, manifest):
    # Where the other keys say the same, export can do without these.
    redundant = {"path", "hadFrontmatter", "frontmatterKeys", "configKey", "groupKeys", "entryKeys"}
    unnoticed = []
    for key in manifest.harness_specific.keys() - redundant:
        report = lint_with(harness, manifest, lambda _, own, key=key: own.harness_specific.pop(key))
        if not is_reported_lossy(report, manifest.files[0].path):
            unnoticed.append(key)
    assert unnoticed == []


def test_a_dropped_supporting_file_is_lossy(lint_with):
    [skill] = [
        each for each in import_from("codex", fixture_files("codex/clean")).manifests if each.files[1:]
    ]
    report = lint_with("codex", skill, lambda _, own: own.files.pop())
    assert is_reported_lossy(report, ".agents/skills/release-notes/template.md")


def test_the_finding_is_at_the_first_place_that_differs(lint_with):
    manifests, _ = import_from("codex", fixture_files("codex/clean"))
    [docs] = [each for each in manifests if getattr(each, "name", "") == "docs"]
    [finding] = lint_with("codex", docs, list.remove)["findings"]
    assert (finding["line"], finding["column"], finding["endColumn"]) == (12, 14, 18)
