"""Lint a root so that nothing in it hides or lowers the findings of a company's rules."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from harness_lint.engine.baseline import Baseline
from harness_lint.engine.excerpts import Excerpts
from harness_lint.engine.findings import LocatedFinding
from harness_lint.engine.lint import FileResult, Job, Linter
from harness_lint.engine.result import Finding
from harness_lint.project.company import CompanyRules
from harness_lint.project.config import Config
from harness_lint.project.project import Project
from harness_lint.project.severity import Severity


class Enforcement(NamedTuple):
    company: CompanyRules
    codes: Collection[str]
    """The company's `rules`, and the rules that check its other keys."""
    about_unreadable_files: Collection[str]
    """The rules that report a file which cannot be read at all, and in which anything could hide."""


class EnforcingLinter(Linter):
    """Runs the enforced rules apart, with no config, comment or baseline, and adds their findings."""

    def __init__(self, job: Job, enforcement: Enforcement) -> None:
        super().__init__(
            job._replace(config=replace(job.config, ignore=[*job.config.ignore, *enforcement.codes]))
        )
        self._codes = enforcement.codes
        strict = job._replace(config=_strict_config(job, enforcement), baseline=Baseline())
        self._strict = Linter(strict, company=enforcement.company, obeys_comments=False)

    @cached_property
    def file_results(self) -> list[FileResult]:
        results = {each.file.path: each for each in super().file_results}
        for strict in self._strict.file_results:
            findings = [each for each in strict.findings if self._is_enforced(each.finding, strict)]
            if findings or strict.crashes:
                own = results.get(strict.file.path) or strict._replace(findings=[], crashes=[])
                results[strict.file.path] = _with_findings(own, findings, strict.crashes)
        return [results[path] for path in sorted(results)]

    def fails_on(self, finding: Finding, file_result: FileResult) -> bool:
        is_binding = self._is_enforced(finding, file_result) and finding.severity.reaches(Severity.WARNING)
        return is_binding or super().fails_on(finding, file_result)

    def _is_enforced(self, finding: Finding, file_result: FileResult) -> bool:
        is_unreadable = bool(file_result.file.faults) and not file_result.file.loads
        return finding.code in self._codes or (is_unreadable and self._strict.job.config.runs(finding.code))


def _strict_config(job: Job, enforcement: Enforcement) -> Config:
    """Keep only what makes the lint stricter, and the layout that counts as right."""
    own = job.config
    config = Config(
        select=[*enforcement.codes, *enforcement.about_unreadable_files],
        exclude=[pattern for pattern in own.exclude if pattern.startswith("!")],
        json_style=own.json_style,
        severity={rule.code: Severity.WARNING for rule in job.rules if rule.severity is Severity.INFO}
        | {code: severity for code, severity in own.severity.items() if severity is Severity.ERROR},
    )
    # Naming one harness can make another's files count as that one's, and so put the other out of use.
    in_use = Project(job.tree, config).in_use if own.harnesses else set()
    return replace(config, harnesses=sorted({*in_use, *own.harnesses}))


def _with_findings(result: FileResult, findings: list[LocatedFinding], crashes: list[str]) -> FileResult:
    merged = {(each.at, each.finding.code, each.finding.fingerprint): each for each in result.findings}
    excerpts = Excerpts(result.file)
    for each in findings:
        finding = each.finding._replace(primitive=excerpts.index_of(each.at))
        merged[each.at, finding.code, finding.fingerprint] = each._replace(finding=finding)
    return result._replace(
        findings=[merged[key] for key in sorted(merged)], crashes=[*result.crashes, *crashes]
    )
