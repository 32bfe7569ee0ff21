from collections.abc import Iterator

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.items import kind_of
from harness_lint.engine.rule import Context, File, Load, Problem, Project, Severity, Span, rule
from harness_lint.formats.shell_lines import shell_lines_in
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.agent_skills import ANY_HARNESS
from harness_lint.syntax.values import KeyPath, dotted, select
from harness_lint_rules.safety._decoding import running_decoded_text
from harness_lint_rules.safety._downloads import (
    downloads_in_line,
    downloads_in_script,
    running_a_download,
)
from harness_lint_rules.safety._hosts import urls_in_the_clear

_RUNS_A_DOWNLOAD = "runs this download without review on everyone's machine"
_COMMIT_IT = "commit the script, or install a pinned version with a package manager"


@rule("UNSAFE_SETTING", Severity.WARNING, security_severity=7.0, is_about_sharing=True)
def unsafe_setting(file: File, context: Context) -> Iterator[Problem]:
    """A shared file turns off a protection for everyone who opens the project.

    One person's shortcut runs on every colleague's machine, with their credentials.

    These count: every approval switched off, every shell command allowed with no sandbox, credentials sent
    over plain HTTP beyond the local network, and the model's API redirected. So does a download that is piped
    to a shell in a hook, an MCP server, a script of theirs, or a `!` line of a skill or a command. So does
    decoded text that is piped to a shell in such a script or anywhere in a skill. A personal file that git
    does not track passes.

    Afterwards: whoever wants the shortcut sets it in their own config.

    Bad:
        # .codex/config.toml
        approval_policy = "never"
        sandbox_mode = "danger-full-access"

    Good:
        # .codex/config.toml
        approval_policy = "never"
        sandbox_mode = "workspace-write"
    """
    project = context.project
    for load in file.used_loads:
        if not _is_shared(load.harness_file, project):
            continue
        yield from _hazards(load)
        for keys in {each.from_the_program[0].keys for each in running_a_download(load.contents.commands)}:
            yield _problem(load, keys, _RUNS_A_DOWNLOAD, _COMMIT_IT)
        for keys in urls_in_the_clear(load):
            yield _problem(load, keys, "sends a credential to this host unencrypted", 'write "https://"')
    is_a_script = any(_is_shared(each.origin, project) for each in file.run_by)
    downloads = [*(downloads_in_script(file.source) if is_a_script else ()), *_downloads_in_prompts(file)]
    yield from (Problem(at, f"the harness {_RUNS_A_DOWNLOAD}", _COMMIT_IT) for at in downloads)
    reported = {file.source.line_at(at.start) for at in downloads}
    for at in () if file.source.is_binary else running_decoded_text(file.source.text):
        if file.source.line_at(at.start) not in reported and (is_a_script or _is_of_a_skill(file, project)):
            yield Problem(at, "this runs decoded text, which no reviewer can read", "write the commands out")


def _is_shared(file: HarnessFile, project: Project) -> bool:
    return not file.search_path.personal or project.tree.is_tracked(file.source.path)


def _downloads_in_prompts(file: File) -> set[Span]:
    """A skill that is published for any harness has its shell lines run by those that know them."""
    spans: set[Span] = set()
    for load in file.loads:
        readers = [each.skill_location for each in HARNESSES.values()] if load.harness is ANY_HARNESS else []
        for reader in readers or [load.search_path]:
            spans |= {
                line.at
                for line in shell_lines_in(reader.format, load.document)
                if downloads_in_line(line.text)
            }
    return spans


def _is_of_a_skill(file: File, project: Project) -> bool:
    """Whether the file is a skill, a command, or a file in a skill's folder."""
    # A file that is exported again, although no harness parses it, is a skill's supporting file.
    is_supporting = (
        file.round_trips and not file.readings
    ) or file.path in project.graph.elsewhere.supporting
    is_invoked = any(kind_of(each.format) in ("skill", "command") for each in file.loads)
    return bool(is_supporting or is_invoked or "/skills/" in "/" + file.path)


def _hazards(load: Load) -> Iterator[Problem]:
    config = load.document.value
    for setting in load.format.quirks.unsafe_settings:
        for keys, value in select(config, setting.pattern):
            if setting.holds(value, config):
                yield Problem(
                    load.document.key_span(keys),
                    setting.effect.format(harness=load.harness.title),
                    setting.advice,
                    load.harness,
                    Severity.INFO if setting.is_minor else None,
                )


def _problem(load: Load, keys: KeyPath, effect: str, advice: str) -> Problem:
    at = load.document.value_span(keys)
    return Problem(at, f"{load.harness.title} {effect}", advice, load.harness, identity=dotted(keys[-1:]))
