import json
import shutil

import pytest

from tests.cases.test_rig import CONTROL, NEGATIVE, run_rig
from tests.support.credentials import credential

pytestmark = pytest.mark.browser

MARKUP = "</script><img src=x onerror=\"document.title='run'\">"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser, tmp_path):
    failing = NEGATIVE | {"intent": MARKUP, "expect": {"exit": 1}, "diagnosis": f"saw {credential('github')}"}
    filler = [NEGATIVE | {"id": f"filler-{number}", "suite": "filler"} for number in range(28)]
    run_rig(tmp_path, [CONTROL, *filler, failing])
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page = context.new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    yield page
    assert requests == [page.url], "the page is self-contained"
    context.close()


def ids(page):
    return page.locator("summary code").all_inner_texts()


def test_pages_start_with_the_failures(page):
    assert page.inner_text("#totals") == "29 passed, 1 failed"
    assert (len(ids(page)), ids(page)[0]) == (25, "negative")
    page.click("#next")
    assert len(ids(page)) == 5
    assert page.is_disabled("#next")
    page.click("#previous")
    assert len(ids(page)) == 25


def test_search_and_filters_combine(page):
    page.click("#next")
    page.fill("#search", "FILLER-27")
    assert ids(page) == ["filler-27"]
    page.select_option("[name=role]", "control")
    assert page.inner_text("#page") == "No case matches"
    page.fill("#search", "")
    assert ids(page) == ["control"]


def test_details_show_users_text_as_text(page):
    assert not page.get_by_text("the exit status is 0, not 1").is_visible()
    page.locator("summary").first.click()
    assert page.get_by_text("the exit status is 0, not 1").is_visible()
    assert MARKUP in page.locator("summary").first.inner_text()
    assert page.locator("img").count() == 0


def test_the_button_copies_masked_metadata(page):
    page.locator("summary").first.click()
    page.get_by_role("button", name="Copy metadata").first.click()
    page.get_by_role("button", name="Copied").wait_for()
    copied = json.loads(page.evaluate("navigator.clipboard.readText()"))
    assert (copied["id"], copied["diagnosis"]) == ("negative", "saw ghp_********")
