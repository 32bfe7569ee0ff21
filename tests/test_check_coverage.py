import pytest
from coverage import CoverageData

from check_coverage import complaints, missed_lines
from tests.support.projects import write_project

MODULE = "def used():\n    return 1\n\n\ndef unused():\n    return 2  # pragma: no cover\n"
UNUSED, UNIMPORTED = ("linter/a.py", "unused"), ("rules/b.py", None)


@pytest.mark.parametrize(
    ("exempt", "places"),
    [
        ([], ["linter/a.py:6", "rules/b.py:1"]),
        ([UNUSED], ["rules/b.py:1"]),
        ([UNUSED, UNIMPORTED], []),
        ([UNUSED, UNIMPORTED, ("linter/a.py", "used")], ["linter/a.py"]),
    ],
)
def test_each_missed_line_and_each_needless_exemption_is_named(tmp_path, exempt, places):
    write_project(tmp_path, {"linter/a.py": MODULE, "rules/b.py": "B = 1\n"}, use_git=False)
    data = CoverageData(tmp_path / ".coverage")
    data.add_lines({str(tmp_path / "linter/a.py"): [1, 2, 5]})
    data.write()
    found = complaints(missed_lines(tmp_path), dict.fromkeys(exempt, "why"))
    assert [each.split()[0] for each in found] == places
