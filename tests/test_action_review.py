"""The Action's review of a pull request, in each checkout that actions/checkout can make."""

import base64
import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from tests.support.credentials import credential
from tests.support.projects import commit, git
from tests.support.runner import Runner

SETTINGS = {".claude/settings.json": {"json": {"permissions": {"allow": ["Bash(make)"]}}}}


@pytest.fixture
def check_out(tmp_path):
    """As on GitHub, the fork's commit and its merge are in the repository, but on no branch of it."""
    origin = commit(tmp_path / "origin", {"AGENTS.md": "# Shop\n"})
    git(origin, "branch", "--move", "main")
    git(origin, "checkout", "--quiet", "--detach")
    git(commit(origin, SETTINGS), "update-ref", "refs/pull/1/head", "HEAD")
    git(origin, "checkout", "--quiet", "main")
    git(commit(origin, {"GEMINI.md": "Later.\n"}), "checkout", "--quiet", "--detach")
    git(origin, "merge", "--quiet", "--no-edit", "refs/pull/1/head")
    git(origin, "update-ref", "refs/pull/1/merge", "HEAD")
    sides = {"base": "main", "head": "refs/pull/1/head"}
    event = {side: {"sha": git(origin, "rev-parse", ref).stdout.strip()} for side, ref in sides.items()}
    (tmp_path / "event.json").write_text(json.dumps({"pull_request": event}))

    def runner_with(ref="refs/pull/1/merge", depth=("--depth=1",), event_name="pull_request"):
        workspace = tmp_path / "workspace"
        git(tmp_path, "init", "--quiet", "workspace")
        git(workspace, "remote", "add", "origin", origin.as_uri())
        git(workspace, "fetch", "--quiet", *depth, "origin", ref)
        git(workspace, "checkout", "--quiet", "FETCH_HEAD")
        runner = Runner(tmp_path, workspace)
        runner.variables |= {
            "GITHUB_EVENT_NAME": event_name,
            "GITHUB_EVENT_PATH": str(tmp_path / "event.json"),
        }
        return runner

    return runner_with


@pytest.mark.parametrize("depth", [["--depth=1"], []], ids=["shallow", "whole"])
@pytest.mark.parametrize("ref", ["refs/pull/1/merge", "refs/pull/1/head"])
def test_the_summary_starts_with_what_the_pull_request_alone_changes(check_out, ref, depth):
    runner = check_out(ref, depth)
    run = runner.run()
    review, _, lint = runner.summary.partition("\n# ")
    assert (run.status, "Bash(make)" in review, "GEMINI.md" in review, bool(lint)) == (0, True, False, True)
    assert "Bash(make)" in run.stdout


def test_an_input_makes_widening_fail_the_step(check_out):
    run = check_out().run(review_fail_on="widened")
    assert (run.status, "::error " in run.stdout) == (1, True)


@pytest.mark.parametrize(("threshold", "status"), [("", 0), ("widened", 2)])
def test_a_base_that_cannot_be_fetched_is_never_no_change(check_out, threshold, status):
    runner = check_out()
    git(runner.workspace, "remote", "remove", "origin")
    run = runner.run(review_fail_on=threshold, token="")
    assert (run.status, "fetch-depth: 0" in run.stdout, "not reviewed" in runner.summary) == (
        status,
        True,
        True,
    )


def test_a_checkout_of_the_base_is_never_no_change(check_out):
    runner = check_out("main", event_name="pull_request_target")
    assert runner.run(review_fail_on="widened").status == 2


def test_the_token_is_sent_only_once_a_fetch_without_it_has_failed(check_out):
    headers = []

    class Refuses(BaseHTTPRequestHandler):
        def do_GET(self):
            headers.append(self.headers["Authorization"])
            self.send_error(403)

    runner, token = check_out(), credential("github")
    with HTTPServer(("127.0.0.1", 0), Refuses) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        git(runner.workspace, "remote", "set-url", "origin", f"{url}/shop")
        runner.variables |= {"GITHUB_SERVER_URL": url, "no_proxy": "127.0.0.1"}
        run = runner.run(token=token)
        server.shutdown()
    assert headers == [None, "basic " + base64.b64encode(f"x-access-token:{token}".encode()).decode()]
    assert token not in run.output + runner.summary
