"""Find the words that the docs would list and that the product never says."""

import ast
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import harness_lint
from generated.examples import adapters_for, company_file_in, follow
from harness_lint.cli.given_files import linter_maker
from harness_lint.cli.jobs import jobs_for
from harness_lint.engine.rule import Rule
from harness_lint.formats.hooks import HookSection
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.manifests import warnings
from harness_lint.manifests.warnings import WarningCode
from harness_lint.spec.events import EventKind
from harness_lint_rules import RULES


def dead_vocabulary() -> Iterator[str]:
    yield from (f"not even its bad example raises {rule.code}" for rule in RULES if not _raises(rule))
    spoken = set(_strings_in_the_linter())
    yield from (f"nothing gives the warning {code}" for code in get_args(WarningCode) if code not in spoken)
    fired = {event_kind for harness in HARNESSES.values() for event_kind in harness.events.values()}
    yield from (
        f'no harness fires the event "{event_kind.value}"'
        for event_kind in EventKind
        if event_kind not in fired
    )
    for harness in HARNESSES.values():
        unfired = sorted(set(_events_in_facts(harness)) - harness.events.keys())
        yield from (f'{harness.title} has a fact about "{event}", which it never fires' for event in unfired)


def _raises(rule: Rule) -> bool:
    with TemporaryDirectory() as folder, adapters_for(rule):
        [job] = jobs_for([str(follow(rule.explanation.bad, Path(folder)))])
        job = job._replace(rules=RULES)
        linter = linter_maker([job], company_file_in(Path(folder)))(job)
        return any(each.code == rule.code for each in linter.result().findings)


def _strings_in_the_linter() -> Iterator[object]:
    for path in Path(harness_lint.__file__).parent.rglob("*.py"):
        if not path.samefile(warnings.__file__):
            nodes = ast.walk(ast.parse(path.read_bytes()))
            yield from (node.value for node in nodes if isinstance(node, ast.Constant))


def _events_in_facts(harness: Harness) -> Iterator[str]:
    for section in (
        section for search_path in harness.search_paths for section in search_path.format.sections
    ):
        if isinstance(section, HookSection):
            dialect = section.dialect
            yield from (*dialect.ignores_matcher, *dialect.more_tool_events, *dialect.needs_a_regex)
            yield from (harness.event_for(event_kind) or event_kind.value for event_kind in dialect.triggers)
