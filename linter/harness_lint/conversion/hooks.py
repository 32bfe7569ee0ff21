"""Convert a hook."""

import posixpath
import re
import shlex

from harness_lint.adapters.errors import NotConvertibleError, key_list
from harness_lint.adapters.traits import TraitValues, read_keys
from harness_lint.conversion.destinations import sections_of
from harness_lint.conversion.hook_scripts import add_to_script
from harness_lint.conversion.item_conversion import ItemConversion
from harness_lint.conversion.keys import write_keys
from harness_lint.conversion.matchers import translate_matcher
from harness_lint.conversion.outcome import NameTakenError
from harness_lint.conversion.plan import Plan
from harness_lint.discovery.items import Item
from harness_lint.formats.hook_entry import HookEntry
from harness_lint.formats.hook_script import HookScript
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.imports import named_from
from harness_lint.harnesses.harness import Harness
from harness_lint.spec.agent_hook import runs_the_agent_hook
from harness_lint.spec.dialects import HookDialect
from harness_lint.spec.matchers import EVERYTHING
from harness_lint.syntax.shell import read_shell
from harness_lint.syntax.shell_edits import changes_folder, is_in_text, with_expansion
from harness_lint.syntax.text import Edit, Span, splice
from harness_lint.syntax.values import strings

_HERE = "."


def convert_hook(conversion: ItemConversion, plan: Plan) -> bool:
    item, title = conversion.item, conversion.target.title
    hook_entry, own = _parts(item)
    destination = plan.home_for(item)
    [section, *_] = sections_of(destination.format, "hook")
    assert isinstance(section, HookSection)
    event_kind = own.events.get(hook_entry.event)
    if not event_kind or not (event := conversion.target.event_for(event_kind)):
        raise NotConvertibleError(f"{title} has no event for {key_list([hook_entry.event])}")
    if not hook_entry.is_command:
        raise NotConvertibleError(
            f"only hooks that run a command are converted, and {hook_entry.why_skipped}"
        )
    if not own.is_posix(hook_entry.entry, hook_entry.command_key):
        raise NotConvertibleError(f"it is written for a shell that {title} cannot be told to use")
    if runs_the_agent_hook(hook_entry.command):
        raise NotConvertibleError(
            "it names its harness; `harness-lint init --agent-hook` gives each one its own"
        )
    conversion.require_switched_on(own.dialect.switches_off, [text for _, text in strings(hook_entry.entry)])

    matchers = translate_matcher(hook_entry.matcher, event_kind, own.dialect, section.dialect, conversion)
    handled = ["type", hook_entry.command_key, "matcher", *(["args"] if own.dialect.takes_arguments else [])]
    trait_values = read_keys(hook_entry.options, own.dialect.keys, handled)
    trait_values.unknown += own.other_keys_around(hook_entry)
    command = _command(_shell_line(hook_entry, own.dialect), own.dialect, section.dialect, conversion)
    keys = write_keys(trait_values, section.dialect.keys, conversion)
    if isinstance(destination.format, HookScript):
        return add_to_script(event, matchers[0], command, conversion, plan)
    config, _ = plan.section_for(item)
    handler = {**section.dialect.fixed, section.command_keys[0]: command, **keys}

    is_new = False
    for matcher in matchers:
        member = section.member(event, matcher, handler)
        written = plan.validate_entry(config, section.list_for(event), [member])
        conflicts = plan.conflicts(written, _identity)
        if not conflicts:
            config.append(section.list_for(event), member)
            plan.remember(written)
            conversion.note_if_loaded_twice(config.path)
            is_new = True
        elif _settings(written) not in map(_settings, conflicts):
            path = conflicts[0].path
            raise NameTakenError(
                path, f"{path} has this command on `{event}` with other settings, and is left alone"
            )
    return is_new


def _parts(item: Item) -> tuple[HookEntry, HookSection]:
    assert item.hook_entry
    assert isinstance(item.section, HookSection)
    return item.hook_entry, item.section


def _identity(item: Item) -> tuple[str, str | None, str] | None:
    """Return what makes two hooks the same, since hooks have no names."""
    hook_entry, _ = _parts(item)
    if not hook_entry.is_command:
        return None
    matcher = None if hook_entry.matcher in EVERYTHING else str(hook_entry.matcher)
    return item.file.harness.main_name(hook_entry.event), matcher, hook_entry.command


def _settings(item: Item) -> TraitValues:
    hook_entry, section = _parts(item)
    return read_keys(hook_entry.options, section.dialect.keys)


def _shell_line(hook_entry: HookEntry, dialect: HookDialect) -> str:
    arguments = hook_entry.entry.get("args")
    if not dialect.takes_arguments or arguments is None:
        return hook_entry.command
    if not isinstance(arguments, list) or not all(isinstance(word, str) for word in arguments):
        raise NotConvertibleError("its `args` is not a list of strings")
    return shlex.join([hook_entry.command, *arguments])


def _command(line: str, source: HookDialect, target: HookDialect, conversion: ItemConversion) -> str:
    variables = {secret.span: conversion.variable_for(secret, line) for secret in conversion.secrets_in(line)}
    if "<<" in line and any(is_in_text(line, at.start) for at in variables):
        raise NotConvertibleError("a here-document in its command may hold a secret")
    line = splice(
        line, [with_expansion(line, at, f'"${{{variable}}}"') for at, variable in variables.items()]
    )
    if unset := re.findall(rf"\$\{{?({source.own_variables})\b", line):
        conversion.note(f"its command uses {key_list(unset)}, which {conversion.target.title} does not set")
    if source.starts_beside_its_file:
        line = _from_the_project(line, conversion)
    line = _with_root_of(target, line, source, conversion)
    if target.starts_beside_its_file:
        line = _cd_to(conversion.item.project, conversion.target) + line
    return line


def _cd_to(folder: str, harness: Harness) -> str:
    """Return the start of a hook's line that changes to this folder of the repository."""
    return f"cd {harness.root_in_hooks}{_below_the_root(folder)} && "


def _from_the_project(line: str, conversion: ItemConversion) -> str:
    """Return a line that starts beside its file as one that starts in the project's folder."""
    item, tree = conversion.item, conversion.item.file.found.tree
    if line.startswith(start := _cd_to(item.project, conversion.source)):
        return line.removeprefix(start)
    words = (word.text for command in read_shell(line).commands for word in command.words)
    needs_its_folder = any(word.startswith("..") or tree.lists(named_from(item.path, word)) for word in words)
    return _cd_to(posixpath.dirname(item.path), conversion.source) + line if needs_its_folder else line


def _below_the_root(folder: str) -> str:
    return "/" + shlex.quote(folder.rstrip("/")) if folder else ""


def _with_root_of(target: HookDialect, line: str, source: HookDialect, conversion: ItemConversion) -> str:
    project = conversion.item.project
    if source.root_is_git_top_level and project:
        return line  # this names the repository's root, which may not be the project's folder
    tail = _below_the_root(project) if target.root_is_git_top_level else ""
    edits = [
        _root_edit(line, Span(*root.span()), tail, conversion)
        for root in re.finditer(source.root_pattern, line)
    ]
    if conversion.source.root_in_hooks == _HERE or source.starts_beside_its_file:
        edits += _anchored_scripts(line, conversion.target.root_in_hooks + tail, conversion.item)
    return splice(line, sorted(edits))


def _root_edit(line: str, at: Span, tail: str, conversion: ItemConversion) -> Edit:
    root = conversion.target.root_in_hooks
    if root != _HERE:
        return with_expansion(line, at, root, tail)
    to_the_root = rf'\bcd\s+"?(?:{re.escape(at.of(line))}"?(?=[\s;&])|\Z)'
    if changes_folder(re.sub(to_the_root, "", line[: at.start])):
        raise NotConvertibleError(
            f"it names the project's folder after a `cd`, which {conversion.target.title} cannot"
        )
    return with_expansion(line, at, _HERE) if line.startswith('"', at.end) else (at, _HERE)


def _anchored_scripts(line: str, root: str, item: Item) -> list[Edit]:
    """Put the project's folder before each relative path of a script.

    The source harness runs hooks from that folder, and the target may not.
    """
    commands = (each for each in read_shell(line).commands if not each.is_substituted)
    words = (word for command in commands for word in command.words)
    return [
        (word.span, f"{root}/{shlex.quote(path)}")
        for word in words
        if "/" in word.text
        and item.file.found.tree.lists(item.project + (path := word.text.removeprefix("./")))
        and not changes_folder(line[: word.span.start])
    ]
