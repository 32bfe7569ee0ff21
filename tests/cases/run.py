"""Run the behaviour cases, and write their report. AGENTS.md beside this file states the conventions.

Exits 0; with --strict, 1 if an assertion is unmet; 2 if the data is invalid or a control fails.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
if __name__ == "__main__":
    sys.path.insert(0, str(HERE.parents[1]))

from harness_lint.harnesses import HARNESSES  # noqa: E402
from harness_lint.secrets.masking import MASK, mask_found  # noqa: E402
from tests.cases.conversion_checks import changed_files, check_conversion  # noqa: E402
from tests.cases.fix_checks import check_fixes  # noqa: E402
from tests.cases.pin_checks import check_pins  # noqa: E402
from tests.cases.tree_checks import check_trees  # noqa: E402
from tests.support.credentials import KINDS, PLACEHOLDER, credential, telling_parts  # noqa: E402
from tests.support.projects import CHECKOUT, content_of, git, harness_lint, write_project  # noqa: E402


class InvalidDataError(Exception):
    pass


# Runners: the command line for a case.


def export_arguments(case, root):
    """Import first, and make the case's edits. An edit with no `set` removes its manifest."""
    manifests = harness_lint(root, "import", ".", "--from", case["from"]).json["manifests"]
    for edit in case.get("edits", []):
        [manifest] = [each for each in manifests if has(each, edit["where"])]
        manifest.update(merged(manifest, edit["set"])) if "set" in edit else manifests.remove(manifest)
    (root.parent / "manifests.json").write_text(json.dumps(manifests))
    return ["export", "../manifests.json", "--to", case.get("to", case["from"]), *case.get("args", [])]


def merged(manifest, values):
    return values | {"harnessSpecific": manifest["harnessSpecific"] | values.get("harnessSpecific", {})}


RUNNERS = {
    "lint": lambda case, root: [*case.get("args", []), "--format", "json"],
    "command": lambda case, root: case.get("args", []),
    "review": lambda case, root: ["review", *case.get("args", []), "--format", "json"],
    "import": lambda case, root: ["import", ".", "--from", case["from"]],
    "export": export_arguments,
    "convert": lambda case, root: [
        *("convert", "--from", case["from"], "--to", case["to"], "--write"),
        *case.get("args", []),
    ],
}
_NEEDED_BY = {"import": ["from"], "export": ["from"], "convert": ["from", "to"]}


# Assertions: each yields what is wrong with a run.


def has(found, wanted):
    """Whether `found` has all that `wanted` lists. None wants a key to be absent."""
    if isinstance(wanted, dict):
        return isinstance(found, dict) and all(has(found.get(key), value) for key, value in wanted.items())
    return found == wanted


def pair(noun, wanted, found, *, exactly):
    spare = list(found)
    for item in wanted:
        index = next((index for index, other in enumerate(spare) if has(other, item)), None)
        if index is None:
            yield f"no {noun} has {json.dumps(item)}"
        else:
            del spare[index]
    yield from (f"one {noun} too many: {json.dumps(item)}" for item in spare if exactly)


def assert_exit(wanted, run):
    if run.status != wanted:
        yield f"the exit status is {run.status}, not {wanted}"


def assert_findings(wanted, run):
    return pair("finding", wanted, run.json["findings"], exactly=True)


def assert_changes(wanted, run):
    return pair("change", wanted, run.json["changes"], exactly=True)


def assert_roundtrip(wanted, run):
    files = [{"path": path, "roundtrip": state} for path, state in wanted.items()]
    return pair("file", files, run.json["files"], exactly=False)


def assert_manifests(wanted, run):
    return pair("manifest", wanted, run.json["manifests"], exactly=True)


def assert_warnings(wanted, run):
    return pair(
        "warning",
        [{"code": w} if isinstance(w, str) else w for w in wanted],
        run.json["warnings"],
        exactly=False,
    )


def assert_no_warnings(codes, run):
    return (f"there is a warning {each['code']}" for each in run.json["warnings"] if each["code"] in codes)


def assert_output_contains(texts, run):
    return (f"the output lacks {text!r}" for text in texts if text not in run.output)


def assert_output_excludes(texts, run):
    return (f"the output holds {text!r}" for text in texts if text in run.output)


def assert_output_in_order(texts, run):
    rest = run.output
    for text in texts:
        _, found, rest = rest.partition(text)
        if not found:
            yield f"the output lacks {text!r} at that turn"
            return


def assert_files_hold(files, run):
    for name, texts in files.items():
        path = run.folder / name
        if path.exists() == (texts is None):
            yield f"{name} is {'there' if path.exists() else 'missing'}"
        else:
            yield from (f"{name} lacks {t!r}" for t in texts or () if t not in path.read_text("utf-8"))


def assert_summary(wanted, run):
    return pair("summary", [wanted], [run.json["summary"]], exactly=True)


def assert_files_after(files, run):
    for name, entry in files.items():
        if (found := (run.folder / name).read_bytes()) != content_of(entry):
            yield f"{name} holds {found.decode(errors='replace')!r}"


def assert_exported(files, run):
    for name, entry in files.items():
        found = run.json["files"].get(name)
        if (found and content_of(found)) != (entry and content_of(entry)):
            yield f"{name} is exported as {found!r}"


def assert_exported_contains(files, run):
    for name, texts in files.items():
        yield from (f"{name} lacks {text!r}" for text in texts if text not in run.json["files"][name])


def assert_written(files, run):
    written = changed_files(untouched_copy(run.folder), run.folder)
    yield from (f"{name} is written too" for name in written.keys() - files.keys())
    for name, entry in files.items():
        if written.get(name) != content_of(entry):
            yield f"{name} is written as {written.get(name, b'nothing').decode(errors='replace')!r}"


# The check, the type of its value, and the runners whose output it can read.
ASSERTIONS = {
    "exit": (assert_exit, int, RUNNERS),
    "findings": (assert_findings, list, ["lint"]),
    "changes": (assert_changes, list, ["review"]),
    "roundtrip": (assert_roundtrip, dict, ["lint"]),
    "summary": (assert_summary, dict, ["lint"]),
    "files_after": (assert_files_after, dict, RUNNERS),
    "files_hold": (assert_files_hold, dict, RUNNERS),
    "manifests": (assert_manifests, list, ["import"]),
    "warnings": (assert_warnings, list, ["import", "export", "command"]),
    "no_warnings": (assert_no_warnings, list, ["import", "export", "command"]),
    "exported": (assert_exported, dict, ["export", "command"]),
    "exported_contains": (assert_exported_contains, dict, ["export", "command"]),
    "written": (assert_written, dict, ["convert"]),
    "output_contains": (assert_output_contains, list, RUNNERS),
    "output_in_order": (assert_output_in_order, list, RUNNERS),
    "output_excludes": (assert_output_excludes, list, RUNNERS),
}
_EXACT_ASSERTIONS = ("exit", "findings", "changes", "manifests", "written")


# Loading.

_REQUIRED = {
    "id": str,
    "intent": str,
    "suite": str,
    "runner": str,
    "role": str,
    "files": dict,
    "expect": dict,
}
_OPTIONAL = {
    "args": list,
    "commits": list,
    "before": list,
    "then": dict,
    "after": list,
    "home": dict,
    "from": str,
    "to": str,
    "edits": list,
    "cwd": str,
    "stdin": str,
    "git": bool,
    "golden": bool,
    "diagnosis": str,
    "source": str,
}


def load_cases(datasets):
    cases = {}
    for path in sorted(datasets.rglob("*.jsonl")):
        dataset = path.relative_to(datasets)
        if named := set(dataset.parts) & set(HARNESSES):
            raise InvalidDataError(f"{dataset}: name the folder after a behaviour, not after {named.pop()}")
        for number, line in enumerate(path.read_bytes().splitlines(), start=1):
            try:
                case = json.loads(line)
                validate(case)
                if case["id"] in cases:
                    raise InvalidDataError(f"the id {case['id']} is repeated")
            except (ValueError, InvalidDataError) as error:
                raise InvalidDataError(f"{dataset}:{number}: {error}") from None
            cases[case["id"]] = case | {"dataset": f"{dataset.as_posix()}:{number}"}
    if not cases:
        raise InvalidDataError(f"there is no case under {datasets}")
    controlled = {case["runner"] for case in cases.values() if case["role"] == "control"}
    if uncontrolled := {case["runner"] for case in cases.values()} - controlled:
        raise InvalidDataError(f"the runner {min(uncontrolled)} has no control")
    return list(cases.values())


def validate(case):
    def require(condition, complaint):
        if not condition:
            raise InvalidDataError(complaint)

    require(isinstance(case, dict), "a case is a JSON object")
    for key in _REQUIRED:
        require(case.get(key) not in (None, ""), f"`{key}` is missing")
    for key, value in case.items():
        require(key in _REQUIRED | _OPTIONAL, f"`{key}` is no field of a case")
        require(isinstance(value, (_REQUIRED | _OPTIONAL)[key]), f"`{key}` has the wrong type")
    require(case["runner"] in RUNNERS, f"there is no runner {case['runner']}")
    for key in _NEEDED_BY.get(case["runner"], ()):
        require(key in case, f"`{key}` is missing")
    require(case["role"] in ("control", "negative"), "`role` is control or negative")
    require(case["expect"], "`expect` has no assertion")
    for name, wanted in case["expect"].items():
        require(name in ASSERTIONS, f"there is no assertion {name}")
        _, kind, runners = ASSERTIONS[name]
        require(isinstance(wanted, kind), f"the assertion {name} has the wrong type")
        require(wanted or name in _EXACT_ASSERTIONS, f"the assertion {name} is empty, and cannot fail")
        require(case["runner"] in runners, f"the runner {case['runner']} has no assertion {name}")
    source = (CHECKOUT / case.get("source", "").partition("#")[0]).resolve()
    require(source.exists() and source.is_relative_to(CHECKOUT), "`source` is no place in this repository")
    for kind in planted(case):
        require(kind in KINDS, f"there is no secret of the kind {kind}")


def planted(case):
    return sorted(set(PLACEHOLDER.findall(json.dumps(case))))


# Running.

_ABOUT_PINS = ("pins", "context", "matrix")


def run_case(case):
    """The case with its `problems` and `output`, and with every secret masked."""
    outputs = [""]
    try:
        with tempfile.TemporaryDirectory() as folder:
            problems = list(problems_of(case, Path(folder), outputs))
    except Exception as error:
        problems = [f"the case could not be judged: {error!r}"]
    printed = "\n".join(outputs)
    if "this is a bug" in printed:
        problems.append("the command crashed")
    leaked = [kind for kind in planted(case) if any(part in printed for part in telling_parts(kind))]
    problems += [f"the output holds the {kind} secret" for kind in leaked]
    return masked(case | {"problems": problems, "output": outputs[0]}, planted(case))


def problems_of(case, folder, outputs):
    """The case's own output goes first in `outputs`, and then whatever else must hold no secret."""
    root, arguments = set_up(case, folder, outputs)
    untouched = shutil.copytree(root, untouched_copy(root), symlinks=True)
    home = write_project(folder / "home", case.get("home", {}), use_git=False)
    run = harness_lint(root / case.get("cwd", ""), *arguments, stdin=case.get("stdin", ""), home=home)
    outputs[0] = "" if "--no-redact" in arguments else run.output
    for name, wanted in case["expect"].items():
        yield from ASSERTIONS[name][0](wanted, run)
    if case["runner"] == "convert":
        yield from check_conversion(untouched, run, arguments, outputs)
    if case["runner"] == "lint":
        yield from check_trees(untouched, case.get("cwd", ""), arguments)
    yield from check_fixes(untouched, outputs)
    if planted(case):
        outputs += [harness_lint(root, "--format", form).output for form in ("markdown", "github", "sarif")]
        outputs.append(harness_lint(root, "review").output)
    if planted(case) or case["suite"] in _ABOUT_PINS:
        yield from check_pins(root, outputs)


def set_up(case, folder, outputs):
    """The project as the case's command finds it, and that command."""
    root = folder / "project"
    for changes in case.get("commits", []):
        commit(write_project(root, {}), changes)
    files = {name: entry for name, entry in case["files"].items() if entry is not None}
    if removed := case["files"].keys() - files.keys():
        git(root, "rm", "--quiet", "--", *removed)
    write_project(root, files, use_git=case.get("git", True))
    outputs += [harness_lint(root, *arguments).output for arguments in case.get("before", [])]
    stored = root.glob(".harness-lint/**/*.*") if "before" in case else ()
    outputs += [path.read_text("utf-8") for path in stored if path.is_file()]
    # An export's manifests are those of the project as it was before `then`.
    arguments = RUNNERS[case["runner"]](case, root)
    change_project(root, case.get("then", {}))
    outputs += [harness_lint(root, *each).output for each in case.get("after", [])]
    return root, arguments


def commit(root, changes):
    change_project(root, changes)
    git(root, "add", "--all")
    git(root, "commit", "--quiet", "--message", "Earlier")
    git(root, "clean", "--force", "-d")  # the folders that are empty now


def change_project(root, changes):
    """An entry may also be null, which removes the file, or `{"replace": [old, new]}`."""
    for name, entry in changes.items():
        if isinstance(entry, dict) and "replace" in entry:
            old, new = entry["replace"]
            before, found, after = (root / name).read_text("utf-8").partition(old)
            assert found, f"{name} lacks {old!r}"
            entry = before + new + after
        if entry is None or (isinstance(entry, dict) and "symlink" in entry):
            (root / name).unlink(missing_ok=True)
        write_project(root, {} if entry is None else {name: entry}, use_git=False)


def untouched_copy(root):
    return root.parent / "copy" / root.name


def masked(value, kinds):
    """Planted secrets go by their value: a detector that let one through would not hide it here."""
    if isinstance(value, dict):
        return {masked(key, kinds): masked(item, kinds) for key, item in value.items()}
    if isinstance(value, list):
        return [masked(item, kinds) for item in value]
    if not isinstance(value, str):
        return value
    for kind in kinds:
        for part in (credential(kind), *telling_parts(kind)):
            value = value.replace(part, MASK)
    return mask_found(value)


def write_report(results, path):
    # With no "<" in it, the data cannot end its script element.
    data = json.dumps(results).replace("<", "\\u003c")
    template = (HERE / "report_template.html").read_text("utf-8")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(template.replace("RESULTS_AS_JSON", data), "utf-8")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--strict", action="store_true", help="exit 1 if an assertion is unmet")
    parser.add_argument("--id", default="", help="run the controls, and the cases whose id holds this")
    parser.add_argument("--datasets", type=Path, default=HERE / "datasets", help="where the cases are")
    parser.add_argument("--output", type=Path, default=HERE / "report.html", help="where the report goes")
    options = parser.parse_args(arguments)
    try:
        cases = load_cases(options.datasets)
        if not any(options.id in case["id"] for case in cases):
            raise InvalidDataError(f"no id holds {options.id!r}")
    except InvalidDataError as error:
        print(f"invalid data: {error}", file=sys.stderr)
        return 2

    results = [run_case(case) for case in cases if options.id in case["id"] or case["role"] == "control"]
    write_report(results, options.output)
    failed = [result for result in results if result["problems"]]
    for result in failed:
        print(f"{result['id']} ({result['role']}): {result['intent']}", *result["problems"], sep="\n  ")
    print(f"{len(results) - len(failed)} passed, {len(failed)} failed")
    if any(result["role"] == "control" for result in failed):
        print("a control failed, so the rig itself may be broken", file=sys.stderr)
        return 2
    return 1 if failed and options.strict else 0


if __name__ == "__main__":
    sys.exit(main())
