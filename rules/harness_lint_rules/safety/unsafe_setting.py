from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Load, Problem, Severity, rule
from harness_lint.syntax.values import KeyPath, dotted, select
from harness_lint_rules.safety._downloads import running_a_download
from harness_lint_rules.safety._hosts import urls_in_the_clear


@rule("UNSAFE_SETTING", Severity.WARNING)
def unsafe_setting(file: File, context: Context) -> Iterator[Problem]:
    """A shared file turns off a protection for everyone who opens the project.

    One person's shortcut runs on every colleague's machine, with their credentials.

    These count: every approval switched off, every shell command allowed with no sandbox, a download piped to
    a shell in a hook or an MCP server, credentials sent over plain HTTP beyond the local network, and the
    model's API redirected. A personal file that git does not track passes.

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
    for load in file.used_loads:
        if load.search_path.personal and not context.project.tree.is_tracked(file.path):
            continue
        yield from _hazards(load)
        for keys in running_a_download(load.contents.commands):
            advice = "commit the script, or install a pinned version with a package manager"
            yield _problem(load, keys, "runs this download without review on everyone's machine", advice)
        for keys in urls_in_the_clear(load):
            yield _problem(load, keys, "sends a credential to this host unencrypted", 'write "https://"')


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
