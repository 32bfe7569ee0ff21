"""The package as a program meets it: its names, its JSON forms and their schemas."""

import json
from importlib.resources import files
from typing import get_args

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import harness_lint as library
from harness_lint.harnesses import HARNESSES
from harness_lint.manifests.warnings import WarningCode
from harness_lint.syntax.faults import MAX_BYTES
from tests.cases.run import HERE, load_cases
from tests.support.projects import fixture_files, harness_lint, write_project
from tests.support.trees import TREES

POLICY = {
    "kind": "hub-permission/1",
    "roles": ["maintainer", "guest"],
    "tools": [
        {"name": "tracker.close", "effect": "write", "dispositions": {"maintainer": "ask"}},
        {"name": "tracker.issues.list", "effect": "read", "dispositions": {"guest": "allow"}},
    ],
}


def schema(name):
    return jsonschema.Draft202012Validator(
        json.loads((files("harness_lint") / "schemas" / name).read_text("utf-8"))
    )


def clean_manifests(harness):
    return library.import_from(harness, fixture_files(f"{harness}/clean")).manifests


def test_every_public_name_exists_and_no_other():
    assert all(getattr(library, name) for name in library.__all__)
    assert set(library.__all__) <= set(dir(library))
    assert not hasattr(library, "adapter_of")


@pytest.mark.parametrize("policy", [POLICY, library.load_policy(POLICY)], ids=["data", "object"])
@pytest.mark.parametrize(
    ("role", "tool", "answer"),
    [
        ("maintainer", "tracker.close", "ask"),
        ("guest", "tracker.issues.list", "allow"),
        ("guest", "tracker.close", "deny"),
        ("maintainer", "tracker.unlisted", "deny"),
    ],
)
def test_what_a_policy_does_not_grant_is_denied(policy, role, tool, answer):
    assert library.disposition(policy, role, tool) == answer


def test_an_unknown_role_is_an_error():
    with pytest.raises(library.InvalidInputError, match='"intern" is not among `roles`: maintainer, guest'):
        library.disposition(POLICY, "intern", "tracker.close")


@pytest.mark.parametrize("harness", [each.id for each in HARNESSES.values() if each.permissions])
def test_no_harness_loads_a_file_of_permissions(harness):
    exported, _ = library.export_permission(harness, POLICY, "guest")
    assert len(exported) == 1
    assert [library.import_from(each, exported) for each in HARNESSES] == [([], [])] * len(HARNESSES)


def test_a_manifest_that_was_changed_in_place_is_validated():
    manifests = clean_manifests("codex")
    manifests[0].name = 5
    with pytest.raises(library.InvalidInputError, match=r"`manifests\[0\].name` should be a valid string"):
        library.export_to("codex", manifests, {})


@pytest.mark.parametrize("harness", HARNESSES)
def test_manifests_come_back_from_json_and_fit_their_schema(harness):
    manifests = clean_manifests(harness)
    data = json.loads(json.dumps(library.dump_manifests(manifests)))
    assert library.load_manifests(data) == manifests
    schema("manifests.schema.json").validate(data)
    schema("manifests.schema.json").validate({"manifests": data, "warnings": []})


def test_the_schemas_refuse_what_the_library_refuses():
    assert schema("policy.schema.json").is_valid(POLICY)
    assert not schema("policy.schema.json").is_valid(POLICY | {"tools": [POLICY["tools"][0] | {"name": "a"}]})
    [first, *_] = library.dump_manifests(clean_manifests("codex"))
    for wrong in ({"name": 5}, {"nme": "a"}, {"kind": "a"}, {"harnessSpecific": {"path": 5}}):
        assert not schema("manifests.schema.json").is_valid([first | wrong])


@given(st.sampled_from(list(HARNESSES)), st.booleans(), TREES, st.data())
def test_any_edit_gives_files_or_one_sentence(harness, redact, value, data):
    manifests = library.dump_manifests(clean_manifests(harness))
    manifest = data.draw(st.sampled_from(manifests))
    holder = data.draw(st.sampled_from([manifest, manifest["harnessSpecific"]]))
    holder[data.draw(st.sampled_from(list(holder)))] = value
    try:
        outcome = library.export_to(
            harness, manifests, fixture_files(f"{harness}/clean"), redact=redact
        ).files
    except library.InvalidInputError as error:
        outcome = "`" in str(error) and "\n" not in str(error)
    assert outcome


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_export_reads_what_import_printed_and_neither_writes(tmp_path, encoding):
    write_project(tmp_path, {"AGENTS.md": "Über\n"}, use_git=False)
    printed = harness_lint(tmp_path, "import", "--from", "codex").stdout
    stdin = {"text": printed, "encoding": encoding}
    assert harness_lint(tmp_path, "export", "-", "--to", "codex", stdin=stdin).json == {
        "files": {"AGENTS.md": "Über\n"},
        "warnings": [],
    }
    assert [path.name for path in tmp_path.iterdir()] == ["AGENTS.md"]


def test_a_link_out_of_the_root_is_never_exported(tmp_path):
    root = write_project(tmp_path / "shop", {"AGENTS.md": "Ours\n"})
    (tmp_path / "manifests.json").write_text(harness_lint(root, "import", "--from", "codex").stdout)
    write_project(tmp_path, {"theirs.md": "Theirs\n"}, use_git=False)
    (root / "AGENTS.md").unlink()
    (root / "AGENTS.md").symlink_to("../theirs.md")
    printed = harness_lint(root, "export", "../manifests.json", "--to", "codex").json
    assert (printed["files"], printed["warnings"][0]["code"]) == ({}, "SOURCE_FILE_MISSING")


def test_every_warning_has_a_case_that_raises_it():
    wanted = (each for case in load_cases(HERE / "datasets") for each in case["expect"].get("warnings", []))
    raised = {each if isinstance(each, str) else each["code"] for each in wanted}
    assert set(get_args(WarningCode)) - raised == {"FILE_TOO_LARGE"}  # which is too large for a case


def test_a_file_past_the_limit_is_a_warning():
    manifests, warnings = library.import_from("codex", {"AGENTS.md": "a" * (MAX_BYTES + 1)})
    assert (manifests, [each.code for each in warnings]) == ([], ["FILE_TOO_LARGE"])
