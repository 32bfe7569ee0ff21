"""What the cases cannot show of a review: histories, odd checkouts, limits, and laws for any input."""

import hashlib
import json
import re
import shlex
from fnmatch import fnmatchcase
from itertools import product

import cmarkgfm
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness_lint.reports.review_report import review_as_markdown, review_as_text
from harness_lint.review.change import Effect, Review
from harness_lint.review.comparison import changes_between
from harness_lint.tree.tree import Tree
from tests.support.projects import commit, demonstrations, git, harness_lint, write_project

SETTINGS = ".claude/settings.json"
SKILL = {".claude/skills/a/SKILL.md": "---\nname: a\ndescription: A\n---\n"}


def allowing(*rules):
    return {SETTINGS: json.dumps({"permissions": {"allow": rules}})}


def changes(root, base="HEAD"):
    report = harness_lint(root, "review", "--base", base, "--format", "json").json
    return [(each["effect"], each["path"]) for each in report["changes"]]


def between(old, new):
    return changes_between(Tree.of(old), Tree.of(new), "", {})


@pytest.fixture
def origin(tmp_path):
    """The branch `topic` allows more, and `main` has since gone on."""
    root = commit(tmp_path / "origin", allowing("Read") | {"api/CLAUDE.md": "A.\n"})
    git(root, "branch", "--move", "main")
    git(root, "branch", "topic")
    commit(root, {"CLAUDE.md": "Later.\n"})
    git(root, "checkout", "--quiet", "topic")
    git(root, "config", "uploadpack.allowFilter", "true")
    return commit(root, allowing("Read", "Bash"))


def clone(origin, *options):
    git(origin.parent, "clone", "--quiet", *options, origin.as_uri(), "clone")
    return origin.parent / "clone"


def test_the_whole_repository_is_compared_with_the_merge_base(origin):
    assert changes(origin / "api", "main") == [("widened", SETTINGS)]


@pytest.mark.parametrize("base", ["origin/main", "main", "HEAD~1"])
def test_the_error_about_a_missing_base_gives_a_command_that_fetches_it(origin, base):
    root = clone(origin, "--depth=1")
    run = harness_lint(root, "review", "--base", base)
    assert run.status == 2
    git(root, *shlex.split(run.stderr.partition("fetch it with: git ")[2]))
    assert changes(root, base) == [("widened", SETTINGS)]


def test_a_shallow_clone_may_have_the_base_and_lack_the_merge_base(origin):
    run = harness_lint(clone(origin, "--depth=1", "--no-single-branch"), "review", "--base", "origin/main")
    assert (run.status, "git fetch --unshallow" in run.stderr) == (2, True)


def test_a_partial_clone_is_told_how_to_fetch_the_files_of_the_base(origin):
    root = clone(origin, "--filter=blob:none")
    run = harness_lint(root, "review", "--base", "origin/main")
    assert run.status == 2
    git(root, *re.search("`git (.*)`", run.stderr)[1].split())
    assert changes(root, "origin/main") == [("widened", SETTINGS)]


def test_a_base_of_another_history_is_an_error(origin):
    git(origin, "checkout", "--quiet", "--orphan", "other")
    run = harness_lint(commit(origin, {}), "review", "--base", "main")
    assert (run.status, "shares no commit" in run.stderr) == (2, True)


def test_a_sparse_checkout_gives_the_same_review(origin):
    git(origin, "sparse-checkout", "set", "web")
    assert not (origin / SETTINGS).exists()
    assert changes(origin, "main") == [("widened", SETTINGS)]


def test_a_submodule_that_moves_widens(origin):
    def stage(digit):
        git(origin, "update-index", "--add", "--cacheinfo", f"160000,{digit * 40},.claude/skills")

    stage("1")
    git(origin, "commit", "--quiet", "--message", "Add skills")
    assert changes(origin) == []
    stage("2")
    assert changes(origin) == [("widened", ".claude/skills")]
    assert Tree().submodule_commit(".claude/skills") is None


def test_a_large_file_is_no_change_from_its_pointer():
    oid = hashlib.sha256(b"Large.").hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\n"
    old, same, other = (SKILL | {".claude/skills/a/b.pdf": each} for each in (pointer, "Large.", "Other."))
    assert (len(between(old, same)), len(between(old, other))) == (0, 1)


def test_files_that_have_not_changed_give_nothing_and_are_all_listed_without_a_base(tmp_path):
    root = commit(tmp_path, demonstrations())
    assert changes(root) == []
    listed = {each["path"] for each in harness_lint(root, "review", "--format", "json").json["changes"]}
    assert {each["path"] for each in harness_lint(root, "--format", "json").json["files"]} <= listed


def test_too_many_rules_to_compare_widen():
    old, new = (allowing(*(f"Bash(a{n}{end})" for n in range(600))) for end in (":*", ""))
    assert sum(each.effect is Effect.WIDENED for each in between(old, new)) == 600


WORDS = st.sampled_from(["*", "a", "a *", "a b", "a b *", "b", "* b"])
RULES = st.dictionaries(WORDS, st.sampled_from(["allow", "ask", "deny"]), max_size=4)


@given(RULES, RULES)
def test_no_command_gets_a_more_lenient_decision_unless_the_review_says_widened(old, new):
    def strictness(rules, command):
        matching = [decision for pattern, decision in rules.items() if fnmatchcase(command, pattern)]
        return ["allow", "ask", "deny"].index(["allow", *matching][-1])

    commands = [" ".join(words) for length in (1, 2, 3) for words in product("abc", repeat=length)]
    found = between(*({"opencode.json": json.dumps({"permission": {"bash": each}})} for each in (old, new)))
    if any(strictness(new, each) < strictness(old, each) for each in commands):
        assert Review(found, "base").reaches(Effect.WIDENED)


MARKUP = [*"`\\\n\r\x1b ", "```", "~~~", "<b>", "[a](b)", "https://example.com", "::error::", "##[a]", "# "]


@given(st.lists(st.sampled_from(MARKUP), max_size=8).map("".join), st.sampled_from(["base", None]))
def test_reviewed_text_stays_text(text, base):
    servers = json.dumps({"mcpServers": {text: {"command": text, text: "a"}}})
    review = Review(between({}, {f"a{text.replace('/', '')}/.mcp.json": servers}), base)
    page = cmarkgfm.github_flavored_markdown_to_html(review_as_markdown(review))
    assert sorted(re.findall(r"<(\w+)", page)) == sorted("h1 p h2 ul li p code code pre code".split())
    assert not re.search(r"(?m)^\s*::|##\[|\x1b|\r", review_as_text(review))


def test_a_review_that_is_cut_keeps_the_widest_and_counts_the_rest():
    review = Review(between({"CLAUDE.md": "A."}, allowing(*(f"Tool{n}" for n in range(99)))), "base")
    report = review_as_markdown(review, max_bytes=2000)
    left = 100 - report.count("+ Tool")
    assert (len(report.encode()) <= 2000, f"{left} changes" in report, "CLAUDE.md" in report) == (
        True,
        True,
        False,
    )


def test_a_companys_rules_hold_over_many_repositories(tmp_path):
    write_project(tmp_path, {"company.toml": '[deny]\nclaude-code = ["Read(./.env)"]\n'}, use_git=False)
    for name in ("api", "web"):
        write_project(tmp_path / name, {"CLAUDE.md": "A.\n", ".harness-lint.toml": 'exclude = ["*"]\n'})
    report = harness_lint(tmp_path, "api", "web", "--enforce", "company.toml", "--format", "json").json
    assert [each["path"] for each in report["findings"]] == [f"api/{SETTINGS}", f"web/{SETTINGS}"]
