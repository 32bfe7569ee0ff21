import pytest
import tomli

from harness_lint import import_from
from harness_lint.harnesses import HARNESSES
from tests.support.projects import FIXTURES, fixture_files, harness_lint, write_fixture, write_project

KINDS = {f"hub-{kind}/1" for kind in ("skill", "command", "agent", "instruction", "hook", "provider")}
AS_SAVED = {
    "as it is": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
}


def expected(fixture):
    return tomli.loads((FIXTURES / fixture.partition("/")[0] / "expected.toml").read_text("utf-8"))


def lint(tmp_path, fixture, save):
    """The report, less the findings that the way of saving must bring."""
    write_fixture(tmp_path, fixture, AS_SAVED[save])
    encoding = harness_lint(tmp_path, "--format", "json", "--select", "FILE_ENCODING").json["findings"]
    endings = {"as it is": (), "CRLF": (".sh",), "BOM": (".sh", *expected(fixture)["broken-by-a-bom"])}
    broken = [path for path in fixture_files(fixture) if path.endswith(endings[save])]
    assert [each["path"] for each in encoding] == sorted(broken)
    return harness_lint(tmp_path, "--format", "json", "--ignore", "FILE_ENCODING").json


@pytest.mark.parametrize("harness", HARNESSES)
def test_the_clean_project_uses_every_kind(harness):
    manifests, _ = import_from(harness, fixture_files(f"{harness}/clean"))
    assert {manifest.kind for manifest in manifests} == KINDS - set(expected(harness)["kinds-it-lacks"])


@pytest.mark.parametrize("save", AS_SAVED)
@pytest.mark.parametrize("harness", HARNESSES)
def test_the_clean_project_is_clean(tmp_path, harness, save):
    report = lint(tmp_path, f"{harness}/clean", save)
    assert report["findings"] == []
    assert {file["roundtrip"] for file in report["files"]} == {"identical"}


@pytest.mark.parametrize("harness", HARNESSES)
def test_the_demonstration_has_its_faults_however_it_is_saved(tmp_path, harness):
    plain, *others = (lint(tmp_path / save, f"{harness}/demo", save) for save in AS_SAVED)
    found = [f"{each['path']}:{each['line']} {each['code']}" for each in plain["findings"]]
    assert found == expected(harness)["findings-in-the-demo"]
    assert others == [plain, plain]


@pytest.mark.parametrize(
    "fixture", [f"{harness}/demo" for harness in HARNESSES] + ["claude-code/marketplace"]
)
def test_a_named_file_gets_the_findings_that_it_has_in_a_whole_run(tmp_path, fixture):
    clean = fixture.partition("/")[0] + "/clean"
    files = fixture_files(clean) | fixture_files(fixture)
    write_project(
        tmp_path,
        {
            path: text + "{{secret:github}}" * path.endswith((".sh", "template.md"))
            for path, text in files.items()
        },
    )
    whole = harness_lint(tmp_path, "--format", "json").json["findings"]
    one_by_one = [
        each
        for path in sorted(files)
        for each in harness_lint(tmp_path, path, "--format", "json").json["findings"]
    ]
    assert one_by_one == whole != []
