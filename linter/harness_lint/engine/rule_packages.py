"""Load the rules of the installed packages that a config names."""

import re
import site
import sys
from collections.abc import Iterator, Sequence
from importlib.metadata import EntryPoint, distributions
from pathlib import Path

from harness_lint.engine.rule import Rule, Safety, Severity, quoted
from harness_lint.errors import RunError, describe_bug
from harness_lint.project.suppression import CODE
from harness_lint.syntax.regex import regex
from harness_lint.tree.git import git_top_level

GROUP = "harness_lint.rules"
_PACKAGE = regex(r"[A-Za-z0-9](?:[A-Za-z0-9._-]*[A-Za-z0-9])?")


def with_packages(own: Sequence[Rule], packages: Sequence[str], root: Path) -> list[Rule]:
    """Return the built-in rules and those of the packages.

    Raises RunError for a missing or broken package, and for a code that is taken.
    """
    rules = {rule.code: rule for rule in own}
    folders = _installed_folders(git_top_level(root) or root)
    for package in {re.sub(r"[-_.]+", "-", name.lower()): name for name in packages}.values():
        for rule in (rule for point in _entry_points(package, folders) for rule in _rules_at(point, package)):
            if (first := rules.setdefault(rule.code, rule)) is not rule:
                raise RunError(
                    f"the code {rule.code} of {package} is taken by {first.package or 'harness-lint'}"
                )
    return list(rules.values())


def _installed_folders(repository: Path) -> list[str]:
    """Return the import path without the repository, which could pass its own code off as a package.

    A virtual environment inside it is kept.
    """
    environment = [Path(each).resolve() for each in (*site.getsitepackages(), site.getusersitepackages())]
    folders = (Path(each).resolve() for each in sys.path)
    return [str(each) for each in folders if each in environment or not each.is_relative_to(repository)]


def _entry_points(package: str, folders: list[str]) -> list[EntryPoint]:
    if not _PACKAGE.fullmatch(package):
        raise RunError(f"{quoted(package)} is not a valid package name")
    found = next(iter(distributions(name=package, path=folders)), None)
    if found is None:
        raise RunError(
            f"the package {quoted(package)} is not installed beside harness-lint; "
            "under pre-commit, list it in `additional_dependencies`"
        )
    if points := sorted(found.entry_points.select(group=GROUP), key=lambda point: point.name):
        return points
    raise RunError(f"{package} has no entry point in the group {GROUP}")


def _rules_at(point: EntryPoint, package: str) -> Iterator[Rule]:
    try:
        loaded = point.load()
    except (Exception, SystemExit) as error:
        raise RunError(describe_bug(f"{point.value} cannot be imported", error, package)) from None
    for rule in loaded if isinstance(loaded, list | tuple) and not isinstance(loaded, Rule) else [loaded]:
        if not isinstance(rule, Rule):
            raise RunError(f"{point.value} of {package} is neither a rule nor a list of rules")
        if not re.fullmatch(CODE, str(rule.code)):
            raise RunError(
                f"the code {quoted(str(rule.code))} of {package} must be capitals with underscores, "
                "such as TEAM_FAULT"
            )
        if not (isinstance(rule.severity, Severity) and isinstance(rule.fixes, Safety | None)):
            raise RunError(f"{rule.code} of {package} must have a Severity, and a Safety if it has fixes")
        yield rule._replace(package=package)
