import pytest

from pair_readmes import NAMES, RECORD, pair_readmes
from tests.support.projects import CHECKOUT, write_project

ENGLISH = "# Shop\n\nIt sells tea.\n\n```sh\nmake   # builds\n\nmake test\n```\n\nRun `make`.\n"
CHINESE = "# 商店\n\n它卖茶。\n\n```sh\nmake   # 构建\n\nmake test\n```\n\n运行 `make`。\n"


@pytest.fixture
def after(tmp_path):
    def pair(english, chinese, **options):
        write_project(tmp_path, dict(zip(NAMES, (english, chinese), strict=True)), use_git=False)
        return pair_readmes(tmp_path, **options)

    write_project(tmp_path, {RECORD: ""}, use_git=False)
    assert pair(ENGLISH, CHINESE) == []
    return pair


def test_the_readmes_agree():
    assert pair_readmes(CHECKOUT, only_checks=True) == []


@pytest.mark.parametrize("only_checks", [True, False])
@pytest.mark.parametrize(
    ("english", "chinese", "place"),
    [
        (ENGLISH.replace("tea", "rice"), CHINESE, "README.md:3"),
        (ENGLISH, CHINESE.replace("茶", "米"), "README.zh.md:3"),
        (ENGLISH + "\nMore.\n", CHINESE, "README.md:13"),
        (ENGLISH, CHINESE.replace("它卖茶。\n\n", ""), "README.md:3"),
        (ENGLISH.replace("make test", "make check"), CHINESE, "README.md:5"),
        (ENGLISH.replace("`make`", "`just`"), CHINESE.replace("运行", "执行"), "README.md:11"),
    ],
)
def test_one_side_cannot_change_alone(after, english, chinese, place, only_checks):
    assert [each.split()[0] for each in after(english, chinese, only_checks=only_checks)] == [place]
    assert after(ENGLISH, CHINESE, only_checks=True) == []


@pytest.mark.parametrize(
    ("chinese", "still_agree"),
    [(CHINESE.replace("茶", "米"), False), (CHINESE, True)],
    ids=["both", "vouched"],
)
def test_a_change_passes_once_it_is_recorded(after, chinese, still_agree):
    english = ENGLISH.replace("tea", "rice")
    assert after(english, chinese, only_checks=True) != []
    assert after(english, chinese, still_agree=still_agree) == after(english, chinese, only_checks=True) == []


def test_wrapping_is_no_change(after):
    assert after(ENGLISH.replace("sells ", "sells\n"), CHINESE, only_checks=True) == []
