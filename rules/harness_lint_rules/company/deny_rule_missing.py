from collections.abc import Iterable, Iterator

from harness_lint.discovery.deny_rules import Permissions, can_deny, is_denied
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.engine.rule import START_OF_FILE, Context, File, Problem, Project, Severity, quoted, rule
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.syntax.document import Document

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
        path, setting = harness.deny_list.path, harness.deny_list.setting
        own = [each for each in project.graph.harness_files if can_deny(each, harness)]
        for folder in dict.fromkeys(["", *(each.project for each in own)]):
            configs = [
                Permissions.of(each)
                for each in project.graph.start(harness, folder).configs
                if can_deny(each, harness)
            ]
            place = next((each.source.path for each in own if each.project == folder), folder + path)
            for wanted in project.company.deny[harness.id]:
                if not is_denied(wanted, setting, configs):
                    lacking.setdefault(place, []).append((harness, wanted))
    return lacking
