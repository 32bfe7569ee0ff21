"""Read the files of settings that `--config` and `--enforce` name."""

from collections.abc import Callable, Sequence
from pathlib import Path

from harness_lint.engine.lint import Job, Linter
from harness_lint.errors import RunError, unreadable
from harness_lint.project.config_loader import (
    FindConfig,
    config_in,
    find_config,
    load_company_rules,
    require_known,
)
from harness_lint.syntax.source import Source
from harness_lint_rules import ABOUT_UNREADABLE_FILES, FOR_COMPANIES


def config_finder(config_file: str | None, isolated: bool) -> FindConfig:
    if config_file is None:
        return (lambda tree: None) if isolated else find_config
    if isolated:
        raise RunError("--isolated reads no config file, so it cannot be used with --config")
    given = config_in(_read(config_file))
    return lambda tree: given


def linter_maker(jobs: Sequence[Job], company_file: str | None) -> Callable[[Job], Linter]:
    """Return what makes a linter for these jobs, with the company's rules if there are any."""
    if company_file is None:
        return Linter
    from harness_lint.engine.enforcing import Enforcement, EnforcingLinter

    company = load_company_rules(_read(company_file))
    for job in jobs:
        require_known(company.rules, [rule.code for rule in job.rules], "rule", company_file)
    enforcement = Enforcement(company, {*company.rules, *FOR_COMPANIES}, ABOUT_UNREADABLE_FILES)
    return lambda job: EnforcingLinter(job, enforcement)


def _read(name: str) -> Source:
    try:
        return Source(name, Path(name).expanduser().read_bytes())
    except OSError as error:
        raise unreadable(name, error) from None
