"""What GitHub Copilot's denied URLs mean, and how one is written. A project can deny nothing else."""

from harness_lint.harnesses.copilot import access
from harness_lint.harnesses.copilot.formats import SETTINGS_PATH
from harness_lint.spec.denials import Denial, DenyList
from harness_lint.spec.tools import ANY, BuiltIn


def _read(rule: str) -> list[Denial]:
    return [Denial(BuiltIn.FETCH, rule.rpartition("://")[2].partition("/")[0])]


def _write(denial: Denial) -> list[str]:
    """A domain alone stands only for https."""
    tool, domain = denial
    return [domain, f"http://{domain}"] if tool is BuiltIn.FETCH and domain != ANY else []


DENY_LIST = DenyList(SETTINGS_PATH, access.DENIED_URLS, _read, _write, only_in="its command line")
