"""Run the rules over one root."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from harness_lint.discovery.catalog import Match
from harness_lint.engine.baseline import Baseline, Entry
from harness_lint.engine.excerpts import Outline
from harness_lint.engine.findings import Cause, Placed, causes_of, in_harness_order, place
from harness_lint.engine.result import CheckedFile, Hidden, Result
from harness_lint.engine.rule import Context, Rule
from harness_lint.errors import RunError, describe_bug
from harness_lint.project.config import Config
from harness_lint.project.exclusion import Patterns
from harness_lint.project.file import File
from harness_lint.project.gathering import Discovery, read_alone
from harness_lint.project.progress import Progress
from harness_lint.project.project import Project
from harness_lint.project.scope import Scope
from harness_lint.project.severity import Severity
from harness_lint.secrets.masking import mask_found
from harness_lint.syntax.source import Source


class Job(NamedTuple):
    """One root, and how to lint it."""

    scope: Scope
    config: Config
    rules: Sequence[Rule]
    baseline: Baseline
    prefix: str = ""
    """It goes before every path that is reported."""
    progress: Progress = Progress()


class Examined(NamedTuple):
    """What the rules made of one file."""

    file: File
    outline: Outline
    placed: list[Placed]
    """The findings that neither a comment nor the baseline hides."""
    suppressed: int
    baselined: list[Entry]
    crashes: list[str]


class Linter:
    """Lints a root as it stood when this was made."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.discovery = Discovery(job.scope, job.config)
        root, codes = job.scope.root, [rule.code for rule in job.rules]
        self.project = Project(root, self.discovery)
        self._context = Context(job.config, root.as_posix(), codes, self.project)
        self._rules = sorted(job.rules, key=lambda rule: rule.runs_last)
        self._ignored = {code for code in codes if not job.config.runs(code)}
        self._per_file = [(Patterns([each]), codes) for each, codes in job.config.per_file_ignores.items()]

    @cached_property
    def examined(self) -> list[Examined]:
        checks_pins = any(rule.is_about_pins and self.job.config.runs(rule.code) for rule in self._rules)
        pins = self.project.pins if checks_pins else None
        files = self.discovery.files([*pins.flaws, *pins.drift] if pins else (), self.job.progress)
        return list(map(self._examine, self.job.progress.through("Checking files", files)))

    def examine_as(self, file: File, source: Source) -> Examined:
        """What the rules would make of the file if it held this."""
        return self._examine(self.discovery.reread(file, source))

    def examine_new(self, match: Match) -> Examined:
        """What the rules would make of a file that is not there yet."""
        return self._examine(read_alone(match))

    def result(self) -> Result:
        fail_on = self.job.config.fail_on
        files = [self._checked(each) for each in self.examined if each.placed or not each.file.link_target]
        baselined = Counter(entry for each in self.examined for entry in each.baselined)
        stale = Counter(filter(self._was_looked_for, self.job.baseline.entries)) - baselined
        return Result(
            files=files,
            rules=self.job.rules,
            harnesses=self.discovery.in_use,
            hidden=Hidden(sum(each.suppressed for each in self.examined), baselined.total(), stale.total()),
            crashes=[crash for each in self.examined for crash in each.crashes],
            fails=any(finding.severity.reaches(fail_on) for file in files for finding in file.findings),
            fails_on_info=fail_on is Severity.INFO,
            is_partial=bool(self.job.scope.named),
        )

    def shown(self, path: str) -> str:
        return mask_found(self.job.prefix + path)

    def _examine(self, file: File) -> Examined:
        ignored = self._ignored.union(*(codes for paths, codes in self._per_file if paths.match(file.path)))
        causes: list[Cause] = []
        crashes: list[str] = []
        suppressed = 0
        for rule in self._rules:
            if rule.code in ignored or (file.is_only_about_pins and not rule.is_about_pins):
                file.suppressions.excuse(rule.code)
                continue
            try:
                if not (problems := list(rule.check(file, self._context))):
                    continue
                found = causes_of(rule, problems)
                _require_well_formed(found, file)
            except (RunError, MemoryError):
                raise
            except (Exception, SystemExit) as error:
                culprit = f"the rule {rule.code} crashed on {self.shown(file.path)}"
                crashes.append(describe_bug(culprit, error, rule.package))
                continue
            kept = [cause for cause in found if not file.suppressions.covers(rule.code, cause.at)]
            suppressed += len(found) - len(kept)
            causes += kept
        outline = Outline(file)
        placed = (
            list(place(file, outline, causes, self.job.config.severity, self.job.prefix)) if causes else []
        )
        new, baselined = self.job.baseline.sift(file, placed)
        return Examined(file, outline, new, suppressed, baselined, crashes)

    def _checked(self, examined: Examined) -> CheckedFile:
        file, outline, placed = examined.file, examined.outline, examined.placed
        trip = file.round_trip
        return CheckedFile(
            path=self.shown(file.path),
            harnesses=in_harness_order(file.harnesses),
            round_trip=trip.state if trip else None,
            primitives=len(outline),
            findings=[each.finding for each in placed],
            originals=outline.originals([each.at for each in placed]) if placed else (),
            is_link=file.link_target is not None,
        )

    def _was_looked_for(self, entry: Entry) -> bool:
        is_in_reach = self.job.scope.covers(entry.path) and entry.path not in self.project.left_out
        return is_in_reach and self.job.config.runs(entry.code)


class MalformedProblemError(Exception):
    """Its span is not in the file, or its message or help is no string."""


def _require_well_formed(causes: Sequence[Cause], file: File) -> None:
    for problem in (problem for cause in causes for problem in cause.problems):
        is_inside = 0 <= problem.at.start <= problem.at.end <= len(file.source.text) + 1
        if not (is_inside and isinstance(problem.message, str) and isinstance(problem.help, str)):
            raise MalformedProblemError
