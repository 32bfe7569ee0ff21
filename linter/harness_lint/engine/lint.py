"""Run the rules over one root."""

from collections.abc import Iterable, Iterator, Sequence

from harness_lint.engine.config import Config
from harness_lint.engine.discovery import Discovery
from harness_lint.engine.errors import describe_bug
from harness_lint.engine.exclusion import Patterns
from harness_lint.engine.findings import in_harness_order, place
from harness_lint.engine.result import CheckedFile, Result
from harness_lint.engine.rule import Context, Problem, Rule
from harness_lint.engine.scope import Scope
from harness_lint.engine.subject import File
from harness_lint.secrets.masking import mask_found


def lint(scope: Scope, config: Config, rules: Sequence[Rule], prefix: str = "") -> Result:
    """`prefix` goes before every path, to tell the roots of one run apart."""
    discovery = Discovery(scope, config)
    result = Result(harnesses=discovery.in_use, is_partial=bool(scope.named))
    per_file = [(Patterns([pattern]), codes) for pattern, codes in config.per_file_ignores.items()]
    for file in discovery.files():
        path = mask_found(prefix + file.path)
        ignored = {code for patterns, codes in per_file if patterns.match(file.path) for code in codes}
        selected = [rule for rule in rules if config.runs(rule.code) and rule.code not in ignored]
        problems = _problems(file, path, selected, Context(config), result.crashes)
        result.findings += place(file, path, problems, config.severity)
        if trip := file.round_trip:
            result.files.append(CheckedFile(path, in_harness_order(file.harnesses), trip.state))
        elif file.link_target is None:
            result.scripts += 1
    result.fails = any(finding.severity.reaches(config.fail_on) for finding in result.findings)
    return result


def _problems(
    file: File, path: str, rules: Iterable[Rule], context: Context, crashes: list[str]
) -> Iterator[tuple[Rule, Problem]]:
    for rule in rules:
        try:
            yield from [(rule, problem) for problem in rule.check(file, context)]
        except Exception as error:
            crashes.append(describe_bug(f"the rule {rule.code} crashed on {path}", error))
