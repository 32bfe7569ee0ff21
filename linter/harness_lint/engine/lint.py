"""Run the rules over one root."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from harness_lint.discovery.candidates import project_of
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.engine.baseline import Baseline, BaselineEntry
from harness_lint.engine.excerpts import Excerpts
from harness_lint.engine.findings import (
    LocatedFinding,
    ProblemGroup,
    group_problems,
    in_harness_order,
    locate_findings,
)
from harness_lint.engine.merging import merge_repeats
from harness_lint.engine.parallel import map_on_cores
from harness_lint.engine.result import CheckedFile, Finding, HiddenCounts, Result
from harness_lint.engine.rule import Context, MorePaths, Rule
from harness_lint.errors import RunError, describe_bug
from harness_lint.project.company import CompanyRules
from harness_lint.project.config import Config
from harness_lint.project.file import File
from harness_lint.project.gathering import gather_files, read_alone, reread
from harness_lint.project.progress import Progress
from harness_lint.project.project import Project
from harness_lint.project.round_trip import RoundTripState
from harness_lint.project.scope import Scope
from harness_lint.project.severity import Severity
from harness_lint.secrets.masking import mask_found
from harness_lint.syntax.source import Source
from harness_lint.tree.patterns import Patterns
from harness_lint.tree.tree import Tree


class Job(NamedTuple):
    """One root folder, with everything that is needed to lint it."""

    scope: Scope
    tree: Tree
    config: Config
    rules: Sequence[Rule]
    baseline: Baseline
    prefix: str = ""
    """Text to put before every path that is reported."""
    progress: Progress = Progress()
    cores: int = 1


class FileResult(NamedTuple):
    """The outcome of running the rules on one file. All but `file` can be sent to another process."""

    file: File
    shown_path: str
    findings: list[LocatedFinding]
    """The findings that neither a comment nor the baseline hides."""
    suppressed: int
    baselined: list[BaselineEntry]
    crashes: list[str]
    round_trip: RoundTripState | None
    primitives: int
    published_for: set[str]
    """The ids of the harnesses that load the file from a plugin."""


class Linter:
    """Lints one job. Each file is read once, so a later change on the disk needs a new Linter."""

    def __init__(
        self,
        job: Job,
        *,
        company: CompanyRules | None = None,
        obeys_comments: bool = True,
        project: Project | None = None,
        only_named: bool = False,
    ) -> None:
        """`project` is the job's, if the caller has it already.

        With `only_named`, the caller has no use for findings in any file that the scope does not name.
        """
        self.job, self._obeys_comments, self._only_named = job, obeys_comments, only_named
        root, codes = job.scope.root, [rule.code for rule in job.rules]
        self.project = project or Project(job.tree, job.config, company)
        self._context = Context(job.config, root.as_posix(), codes, self.project)
        self._rules = sorted(job.rules, key=lambda rule: rule.runs_last)
        self._ignored = {code for code in codes if not job.config.runs(code)}
        self._per_file = [(Patterns([each]), codes) for each, codes in job.config.per_file_ignores.items()]
        self.hidden_as_earlier = 0

    @cached_property
    def file_results(self) -> list[FileResult]:
        files = gather_files(self.project, self.job.scope, self.job.progress)
        for rule in () if self._only_named and self.job.scope.named <= files.keys() else self._rules:
            if rule.also_checks and rule.code not in self._ignored:
                self._add_files_for(rule, rule.also_checks, files)
        in_order = [files[path] for path in sorted(files)]
        self.job.progress.start("Checking files", len(in_order))
        # The rules get a throwaway File, so that what they cache on it is freed after each one.
        outcomes = map_on_cores(
            lambda file: self._check(replace(file))[1:], in_order, self.job.cores, self.job.progress
        )
        return [FileResult(file, *outcome) for file, outcome in zip(in_order, outcomes, strict=True)]

    def check_as(self, file: File, source: Source) -> FileResult:
        """Run the rules on the file as if it had this content."""
        return self._check(reread(file, source))

    def check_new(self, harness_file: HarnessFile) -> FileResult:
        """Run the rules on a file that does not exist yet."""
        return self._check(read_alone(harness_file))

    def result(self) -> Result:
        merged = merge_repeats([each.findings for each in self.file_results], self.job.rules)
        files = [
            self._checked(each, findings)
            for each, findings in zip(self.file_results, merged, strict=True)
            if findings or not each.file.link_target
        ]
        in_plugins = in_harness_order(harness for each in self.file_results for harness in each.published_for)
        return Result(
            files=files,
            rules=self.job.rules,
            harnesses={*self.project.in_use, *in_plugins},
            hidden=HiddenCounts(
                sum(each.suppressed for each in self.file_results),
                sum(len(each.baselined) for each in self.file_results),
                self.stale_entries().total(),
                self._count_excluded(),
                self.hidden_as_earlier,
            ),
            crashes=[crash for each in self.file_results for crash in each.crashes],
            fails=any(
                self.fails_on(found.finding, each) for each in self.file_results for found in each.findings
            ),
            fails_on_info=self.job.config.fail_on is Severity.INFO,
            is_partial=bool(self.job.scope.named),
        )

    def stale_entries(self) -> Counter[BaselineEntry]:
        """Return the baseline's entries that this run looked for, and that hide no finding."""
        in_use = Counter(entry for each in self.file_results for entry in each.baselined)
        return Counter(filter(self._was_looked_for, self.job.baseline.entries)) - in_use

    def fails_on(self, finding: Finding, file_result: FileResult) -> bool:
        return finding.severity.reaches(self.job.config.fail_on)

    def shown(self, path: str) -> str:
        return mask_found(self.job.prefix + path)

    def _add_files_for(self, rule: Rule, also_checks: MorePaths, files: dict[str, File]) -> None:
        try:
            paths = [path for path in also_checks(self.project) if self._concerns_the_scope(path, rule)]
        except (RunError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            raise RunError(describe_bug(f"the rule {rule.code} crashed", error, rule.package)) from None
        for path in paths:
            source = self.project.tree.get(path)
            if not source and rule.is_about_the_project:
                source = Source(path, b"")
            if source:
                file = files.setdefault(source.path, File(source, only_for=set()))
                if file.only_for is not None:
                    file.only_for.add(rule.code)

    def _concerns_the_scope(self, path: str, rule: Rule) -> bool:
        scope = self.job.scope
        is_above = rule.is_about_the_project and any(
            each.startswith(project_of(path)) for each in scope.named
        )
        return is_above or scope.covers(path)

    def _check(self, file: File) -> FileResult:
        ignored = self._ignored.union(*(codes for paths, codes in self._per_file if paths.match(file.path)))
        if self.project.is_for_one_person(file.path):
            ignored |= {rule.code for rule in self._rules if rule.is_about_sharing}
        # The project's config has no say in how much a mistake in one person's file matters.
        severities = {} if self.project.tree.is_personal(file.path) else self.job.config.severity
        # These come before the rules, so that no rule is blamed for a crash in an adapter.
        trip, _ = file.round_trip, file.faults
        groups: list[ProblemGroup] = []
        crashes: list[str] = []
        suppressed = 0
        for rule in self._rules:
            if rule.code in ignored or (file.only_for and rule.code not in file.only_for):
                file.suppressions.excuse(rule.code)
                continue
            try:
                if not (problems := rule.problems_in(file, self._context)):
                    continue
                found = group_problems(rule, problems)
                _require_well_formed(found, file)
            except (RunError, MemoryError):
                raise
            except (Exception, SystemExit) as error:
                culprit = f"the rule {rule.code} crashed on {self.shown(file.path)}"
                crashes.append(describe_bug(culprit, error, rule.package))
                continue
            kept = [group for group in found if not self._is_suppressed(group, file)]
            suppressed += len(found) - len(kept)
            groups += kept
        excerpts = Excerpts(file)
        findings = (
            list(locate_findings(file, excerpts, groups, severities, self.job.prefix)) if groups else []
        )
        new, baselined = self.job.baseline.split(file, findings)
        published_for = {load.harness.id for load in file.loads if load.search_path.published}
        state, path = trip.state if trip else None, self.shown(file.path)
        return FileResult(
            file, path, new, suppressed, baselined, crashes, state, len(excerpts), published_for
        )

    def _is_suppressed(self, group: ProblemGroup, file: File) -> bool:
        """`covers` is asked first, since it also records that the comment is in use."""
        return file.suppressions.covers(group.rule.code, group.at) and self._obeys_comments

    def _checked(self, file_result: FileResult, findings: list[LocatedFinding]) -> CheckedFile:
        file = file_result.file
        return CheckedFile(
            path=file_result.shown_path,
            harnesses=in_harness_order(file.harnesses),
            round_trip=file_result.round_trip,
            primitives=file_result.primitives,
            findings=[each.finding for each in findings],
            originals=lambda: Excerpts(file).originals([each.at for each in findings]) if findings else (),
            is_link=file.link_target is not None,
        )

    def _count_excluded(self) -> int:
        scope, project = self.job.scope, self.project
        names_none = scope.named and all(
            project.tree.lists(each) and project.is_linted(each) for each in scope.named
        )
        return (
            0 if names_none or not self.job.config.exclude else sum(map(scope.covers, project.excluded_paths))
        )

    def _was_looked_for(self, entry: BaselineEntry) -> bool:
        is_in_reach = self.job.scope.covers(entry.path) and entry.path not in self.project.tree.left_out
        return is_in_reach and self.job.config.runs(entry.code)


class MalformedProblemError(Exception):
    """A rule yielded a problem whose span is outside the file, or whose message or help is not a string."""


def _require_well_formed(groups: Sequence[ProblemGroup], file: File) -> None:
    for problem in (problem for group in groups for problem in group.problems):
        is_inside = 0 <= problem.at.start <= problem.at.end <= len(file.source.text) + 1
        if not (is_inside and isinstance(problem.message, str) and isinstance(problem.help, str)):
            raise MalformedProblemError
