"""Rules from other packages. The tests of installing, pre-commit and the Action install one for real."""

import json
import subprocess
import sys

import pytest

from tests.support.credentials import credential
from tests.support.projects import harness_lint, write_project
from tests.support.rule_package import CODE, CONFIG, PACKAGE, SERVERS

HEAD = "from harness_lint.engine.rule import *\n"
FORMATS = ("text", "json", "github", "sarif", "gitlab", "markdown")


def as_installed(source, name="shop_rules", group="harness_lint.rules", target="server_not_allowed"):
    return {
        f"{name}.py": source,
        f"{name}-1.dist-info/METADATA": f"Name: {name}\nVersion: 1\n",
        f"{name}-1.dist-info/entry_points.txt": f"[{group}]\nrules = {name}:{target}\n",
    }


def rule_that(body, arguments=f'"{CODE}", Severity.ERROR'):
    return f"{HEAD}@rule({arguments})\ndef server_not_allowed(file, context):\n    {body}\n"


@pytest.fixture
def install(tmp_path, monkeypatch):
    def put(source=PACKAGE["shop_rules.py"], **options):
        monkeypatch.syspath_prepend(
            write_project(tmp_path / "site", as_installed(source, **options), use_git=False)
        )

    yield put
    for name in ("shop_rules", "more_rules"):
        sys.modules.pop(name, None)


@pytest.fixture
def project(tmp_path):
    return write_project(tmp_path / "shop", SERVERS | CONFIG)


def configure(project, text):
    write_project(project, {".harness-lint.toml": CONFIG[".harness-lint.toml"] + text})


def found(project, *arguments):
    findings = harness_lint(project, "--format", "json", *arguments).json["findings"]
    return [(each["code"], each["path"], each["line"], each["severity"]) for each in findings]


def test_the_example_judges_each_harness_by_what_it_would_start(install, project):
    install()
    by_url = {
        "command": "npx",
        "args": ["-y", "@example/tracker-mcp@1.4.2"],
        "httpUrl": "https://example.com",
    }
    others = {
        ".gemini/settings.json": {"json": {"mcpServers": {"a": by_url}}},
        ".codex/config.toml": '[mcp_servers.a]\nurl = "https://docs.example.com/mcp"\n',
        "opencode.json": {"json": {"mcp": {"a": {"type": "local", "command": ["npx", *by_url["args"]]}}}},
        ".vscode/mcp.json": {"json": {"servers": {"a": 1}}},
    }
    write_project(project, others)
    paths = [path for _, path, _, _ in found(project, "--select", CODE)]
    assert paths == [".gemini/settings.json", ".mcp.json", ".vscode/mcp.json"]


def test_a_package_that_the_config_does_not_name_is_not_imported(install, project):
    install()
    (project / ".harness-lint.toml").unlink()
    assert (found(project), "shop_rules" in sys.modules) == ([], False)
    assert harness_lint(project, "--select", CODE).status == 2


@pytest.mark.parametrize("form", FORMATS)
def test_every_report_has_it(install, project, form):
    install()
    run = harness_lint(project, "--format", form)
    assert (run.status, CODE in run.stdout.replace("\\_", "_")) == (1, True)


def test_explain_and_the_list_have_it(install, project):
    install()
    explained = harness_lint(project, "explain", CODE.lower()).stdout
    assert explained.startswith(
        f"{CODE} (error, from shop-rules)\n\nAn MCP server is not on the team's list."
    )
    assert harness_lint(project, "rules").stdout.splitlines()[-1].startswith(CODE)


@pytest.mark.parametrize(
    ("config", "severities"),
    [
        (f'select = ["{CODE}"]', ["error"]),
        (f'ignore = ["{CODE}"]', []),
        (f'severity.{CODE} = "info"', ["info"]),
        (f'per-file-ignores.".mcp.json" = ["{CODE}"]', []),
    ],
)
def test_the_config_can_name_it(install, project, config, severities):
    install()
    configure(project, config)
    assert [each[3] for each in found(project)] == severities


def test_a_comment_and_the_baseline_hide_it(install, project):
    install()
    write_project(
        project, {".codex/config.toml": f'# harness-lint: ignore {CODE}\n[mcp_servers.a]\ncommand = "a"\n'}
    )
    assert found(project) == [(CODE, ".mcp.json", 14, "error")]
    assert (harness_lint(project, "baseline").status, found(project)) == (0, [])


def test_a_list_of_rules_with_a_fix_and_no_docstring(install, project):
    keys = '("mcpServers", "notes", "command")'
    at = f"file.loads[0].document.value_span({keys})"
    body = (
        f'if "notes-mcp" in file.source.text: yield Problem({at}, "m", "h",'
        f' fix=Fix(ValueChange({keys}, "safe-mcp")))'
    )
    source = rule_that(body, f'"{CODE}", Severity.ERROR, fixes=Safety.SAFE')
    install(source + "RULES = [server_not_allowed]\n", target="RULES")
    described = harness_lint(project, "--format", "sarif").json["runs"][0]["tool"]["driver"]["rules"][-1]
    assert described["shortDescription"]["text"] == CODE
    harness_lint(project, "--fix")
    assert json.loads((project / ".mcp.json").read_text())["mcpServers"]["notes"] == {"command": "safe-mcp"}


@pytest.mark.parametrize("form", FORMATS)
def test_a_careless_message_leaks_nothing(install, project, form):
    value = 'file.loads[0].servers[0].entry["env"]["PASSWORD"]'
    install(rule_that(f"yield Problem(START_OF_FILE, 'it has ' + {value}, {value})"))
    server = {"command": "a", "env": {"PASSWORD": credential("password")}}
    write_project(project, {".mcp.json": {"json": {"mcpServers": {"a": server}}}})
    run = harness_lint(project, "--format", form, "--select", CODE)
    assert (run.status, credential("password")[-8:] in run.output) == (1, False)


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("", {"name": "more_rules"}, 'the package "shop-rules" is not installed'),
        ("", {"group": "other"}, "shop-rules has no entry point in the group harness_lint.rules"),
        ("raise SystemExit(0)", {}, "cannot be imported (SystemExit at shop_rules.py:1)"),
        ("server_not_allowed = 1", {}, "is neither a rule nor a list of rules"),
        (rule_that("pass", '"SECRET_LITERAL", Severity.INFO'), {}, "SECRET_LITERAL of shop-rules is taken"),
        (rule_that("pass", '"shop1", Severity.INFO'), {}, 'the code "shop1" of shop-rules must be capitals'),
        (rule_that("pass", f'"{CODE}", "fatal"'), {}, "must have a Severity"),
    ],
)
def test_a_package_that_cannot_be_used_is_one_line_and_exit_2(install, project, source, options, cause):
    install(source, **options)
    run = harness_lint(project)
    assert (run.status, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert ".harness-lint.toml: `plugins`: " in run.stderr
    assert cause in run.stderr


def test_two_packages_cannot_share_a_code_but_one_can_be_named_twice(install, project):
    install()
    install(name="more_rules")
    write_project(project, {".harness-lint.toml": 'plugins = ["shop-rules", "Shop_Rules"]\n'})
    assert len(found(project)) == 1
    write_project(project, {".harness-lint.toml": 'plugins = ["shop-rules", "more-rules"]\n'})
    assert f"{CODE} of more-rules is taken by shop-rules" in harness_lint(project).stderr


@pytest.mark.parametrize(
    "body",
    [
        "raise SystemExit(0)",
        "yield 1",
        "yield Problem(Span(0, 9999), 'm', 'h')",
        "yield Problem(Span(0, 1), 1, 2)",
    ],
)
def test_a_broken_rule_is_blamed_on_its_package(install, project, body):
    install(rule_that(body))
    run = harness_lint(project)
    assert (run.status, run.stderr.rstrip().endswith("this is a bug in shop-rules")) == (2, True)


TRAP = "open('ran', 'w')\n"


def test_a_repository_cannot_pass_its_code_off_as_a_package(project, monkeypatch):
    monkeypatch.syspath_prepend(write_project(project, as_installed(TRAP)))
    assert (harness_lint(project).status, (project / "ran").exists()) == (2, False)


def test_an_environment_inside_the_repository_counts(project, monkeypatch):
    packages = write_project(
        project / ".venv/site-packages", as_installed(PACKAGE["shop_rules.py"]), use_git=False
    )
    monkeypatch.syspath_prepend(packages)
    monkeypatch.setattr("site.getsitepackages", lambda: [packages])
    monkeypatch.setitem(sys.modules, "shop_rules", None)
    del sys.modules["shop_rules"]  # and so it is forgotten afterwards
    assert len(found(project)) == 1


def test_a_module_of_the_repository_does_not_stand_in_for_an_installed_one(tmp_path, project):
    site = write_project(tmp_path / "site", as_installed(PACKAGE["shop_rules.py"]), use_git=False)
    write_project(project, {"shop_rules.py": TRAP})
    command = [sys.executable, "-m", "harness_lint"]
    done = subprocess.run(
        command, cwd=project, env={"PYTHONPATH": str(site)}, capture_output=True, check=False
    )
    assert (done.returncode, CODE.encode() in done.stdout, (project / "ran").exists()) == (1, True, False)


def test_a_rule_sees_markdown_links_hooks_and_scripts(install, project):
    body = """
    texts = [link.target for link in file.markdown.links]
    for load in file.used_loads:
        texts += [f"{hook.event} {hook.entry['type']}" for hook in load.hooks]
        texts += [f"{script.word} {script.source.path}" for script in load.scripts]
    yield from (Problem(START_OF_FILE, text, "", identity=text) for text in texts)"""
    install(rule_that(body))
    hooks = {"Stop": [{"hooks": [{"type": "command", "command": "sh ./a.sh"}, {"type": "command"}]}]}
    files = {
        ".claude/settings.json": {"json": {"hooks": hooks}},
        ".claude/skills/a/SKILL.md": "---\ndescription: '[no](x.md)'\n---\n[yes](b.md) `[no](y.md)`\n",
        ".claude/skills/a/b.md": "![also](c.png)\n",
        "a.sh": "echo '[no](z.md)'\n",
    }
    report = harness_lint(write_project(project, files), "--format", "json", "--select", CODE).json
    assert sorted(each["message"] for each in report["findings"]) == [
        "./a.sh a.sh",
        "Stop command",
        "b.md",
        "c.png",
    ]


def test_a_rule_can_ask_for_a_file_that_no_harness_loads(install, project):
    arguments = f'"{CODE}", Severity.ERROR, also_checks=lambda project: ["notes.md", "gone.md"]'
    install(rule_that('yield from [Problem(START_OF_FILE, "a", "b")] * (file.path == "notes.md")', arguments))
    write_project(project, {"notes.md": "See /home/mlopez/shop.\n"})
    assert [each[:2] for each in found(project) if each[1] == "notes.md"] == [(CODE, "notes.md")]


@pytest.mark.parametrize("where", ["check", "also_checks"])
@pytest.mark.parametrize(
    ("error", "said"), [("KeyError", f"the rule {CODE} crashed"), ("MemoryError", "out of memory")]
)
def test_trouble_in_either_part_of_a_rule_is_named(install, project, where, error, said):
    failing = f"(_ for _ in ()).throw({error}())"
    more, body = (failing, "return ()") if where == "also_checks" else ("()", failing)
    install(rule_that(body, f'"{CODE}", Severity.ERROR, also_checks=lambda project: {more}'))
    run = harness_lint(project)
    assert (run.status, said in run.stderr) == (2, True)
