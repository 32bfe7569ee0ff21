import re
from collections.abc import Iterable, Iterator, Sequence

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.engine.rule import START_OF_FILE, Context, File, Problem, Project, Severity, quoted, rule
from harness_lint.formats.config_file import ConfigFile
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.spec.access import RuleList, RuleOrder
from harness_lint.spec.rule_patterns import ALLOW, DENY, OrderedRule, decisions_for, tool_and_specifier
from harness_lint.syntax.document import Document
from harness_lint.syntax.values import Value, lookup

_Lacking = dict[str, list[tuple[Harness, str]]]


def _paths(project: Project) -> Iterable[str]:
    return project.once(_lacking)


@rule(
    "DENY_RULE_MISSING",
    Severity.ERROR,
    blames_other_files=True,
    also_checks=_paths,
    is_about_the_project=True,
    security_severity=7.0,
)
def deny_rule_missing(file: File, context: Context) -> Iterator[Problem]:
    """A harness is in use, and its shared settings lack a deny rule that your company requires.

    Without the rule, the agent may read or run what the company has ruled out.

    The rule runs with `--enforce FILE`, if that file has `deny`. A wider deny rule counts. One in a personal
    file does not, nor one in a file that the harness refuses. If there is no settings file, the finding names
    the one to create. A project in a subfolder is checked too, if it has settings of its own.

    Afterwards: the rule applies to everyone who opens the project.

    Bad:
        # company.toml
        [deny]
        claude-code = ["Read(./.env)"]
        # CLAUDE.md
        Be brief.

    Good:
        # .claude/settings.json
        {"permissions": {"deny": ["Read(./.env)"]}}
    """
    for harness, wanted in context.project.once(_lacking).get(file.path, ()):
        assert harness.deny_list
        key = harness.deny_list.setting.pattern
        config = HarnessFile.at(harness, file.path, context.project.tree)
        document = config and config.parse()
        yield Problem(
            document.key_span(tuple(key.split("."))) if isinstance(document, Document) else START_OF_FILE,
            f"{harness.title} does not deny {quoted(wanted)} here, which your company requires",
            f'deny it under "{key}"' + ("" if config else " in a new file at this path"),
            harness,
            identity=wanted,
        )


def _lacking(project: Project) -> _Lacking:
    """Return the missing rules, by the path of the file that should hold them."""
    lacking: _Lacking = {}
    project = project.shared if project.company.deny else project
    for harness in (HARNESSES[name] for name in project.company.deny if name in project.in_use):
        assert harness.deny_list
        path, setting = harness.deny_list
        own = [each for each in project.graph.harness_files if _can_deny(each, harness)]
        for folder in dict.fromkeys(["", *(each.project for each in own)]):
            configs = [
                each for each in project.graph.start(harness, folder).configs if _can_deny(each, harness)
            ]
            place = next((each.source.path for each in own if each.project == folder), folder + path)
            for wanted in project.company.deny[harness.id]:
                if not _is_denied(wanted, setting, configs):
                    lacking.setdefault(place, []).append((harness, wanted))
    return lacking


def _can_deny(file: HarnessFile, harness: Harness) -> bool:
    assert harness.deny_list
    is_shared = file.harness is harness and not (file.search_path.personal or file.search_path.published)
    return is_shared and harness.deny_list.setting in file.format.settings


def _is_denied(wanted: str, setting: RuleList | RuleOrder, configs: Sequence[HarnessFile]) -> bool:
    if isinstance(setting, RuleOrder):
        orders = ((each, config) for config in configs for each in config.format.settings)
        lists = (
            each.rules_in(_value(each.pattern, config))
            for each, config in orders
            if isinstance(each, RuleOrder)
        )
        ordered = [each for rules in lists for each in rules or ()]
        return decisions_for(OrderedRule(*tool_and_specifier(wanted), DENY), ordered, ALLOW) == {DENY}
    rules = [each for config in configs for each in setting.rules_in(_value(setting.pattern, config)) or ()]
    exceptions = [each.replace("!", "", 1) for each in rules if re.match(setting.exception, each)]
    is_taken_back = any(setting.covers(each, wanted) or setting.covers(wanted, each) for each in exceptions)
    return not is_taken_back and any(each == wanted or setting.covers(each, wanted) for each in rules)


def _value(pattern: str, config: HarnessFile) -> Value:
    document = config.parse()
    assert isinstance(document, Document), "the harness takes only a config that parses"
    assert isinstance(config.format, ConfigFile)
    settings = config.format.as_settings(document)
    return lookup(settings.value, pattern.split(".")) if settings else None
