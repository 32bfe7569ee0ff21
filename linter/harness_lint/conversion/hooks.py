"""Carry a hook."""

import re
import shlex

from harness_lint.adapters.errors import LostError, listed
from harness_lint.adapters.traits import Said, read_keys
from harness_lint.conversion.item_conversion import Crossing
from harness_lint.conversion.keys import write_keys
from harness_lint.conversion.matchers import translate_matcher
from harness_lint.conversion.plan import Plan
from harness_lint.discovery.items import Item
from harness_lint.formats.hooks import HookSection, Slot
from harness_lint.spec.dialects import HookSpelling
from harness_lint.spec.matchers import EVERYTHING
from harness_lint.syntax.shell import changes_folder, split_commands, with_expansion
from harness_lint.syntax.text import Edit, Span, splice
from harness_lint.syntax.values import Table, strings

_HERE = "."
_GROUP_KEYS = ("matcher", "hooks")


def carry_hook(crossing: Crossing, plan: Plan) -> bool:
    item, title = crossing.item, crossing.target.title
    slot, own = _parts(item)
    config, section = plan.section_for(item)
    assert isinstance(section, HookSection)
    moment = crossing.source.events.get(slot.event)
    if not moment or not (event := crossing.target.event_for(moment)):
        raise LostError(f"{title} has no event for {listed([slot.event])}")
    if not slot.is_command:
        raise LostError(f"only commands are carried, and {slot.why_skipped}")
    if not own.is_posix(slot.entry, slot.command_key):
        raise LostError(f"it is written for a shell that {title} cannot be told to use")
    crossing.require_switched_on(own.spelling.switches_off, [text for _, text in strings(slot.entry)])

    matchers = translate_matcher(slot.matcher, moment, own.spelling, section.spelling, crossing)
    handled = ["type", slot.command_key, "matcher", *(["args"] if own.spelling.takes_arguments else [])]
    said = read_keys(slot.entry, own.spelling.keys, handled)
    said.unknown += [key for key in slot.group or () if key not in _GROUP_KEYS]
    command = _command(_shell_line(slot, own.spelling), own.spelling, section.spelling, crossing)
    keys = write_keys(said, section.spelling.keys, crossing)
    handler = {**section.spelling.fixed, section.command_keys[0]: command, **keys}

    is_new = False
    for matcher in matchers:
        member = _member(matcher, handler, section)
        written = plan.vet_entry(config, section, event, [member])
        twins = plan.twins(written, _identity)
        if not twins:
            config.append((*section.keys, event), member, joins=None if section.is_flat else "hooks")
            plan.remember(written)
            is_new = True
        elif _settings(written) not in map(_settings, twins):
            raise LostError(
                f"{twins[0].path} has this command on `{event}` with other settings, and is left alone"
            )
    return is_new


def _parts(item: Item) -> tuple[Slot, HookSection]:
    assert item.slot
    assert isinstance(item.section, HookSection)
    return item.slot, item.section


def _identity(item: Item) -> tuple[str, str | None, str] | None:
    """What makes two hooks the same one, since they have no names."""
    slot, _ = _parts(item)
    if not slot.is_command:
        return None
    matcher = None if slot.matcher in EVERYTHING else str(slot.matcher)
    return item.match.harness.main_name(slot.event), matcher, slot.command


def _settings(item: Item) -> Said:
    slot, section = _parts(item)
    return read_keys(slot.entry, section.spelling.keys)


def _member(matcher: str | None, handler: Table, section: HookSection) -> Table:
    matching = {} if matcher is None else {"matcher": matcher}
    if not section.is_flat:
        return matching | {"hooks": [handler]}
    return dict.fromkeys([*section.spelling.fixed, section.command_keys[0]]) | matching | handler


def _shell_line(slot: Slot, spelling: HookSpelling) -> str:
    arguments = slot.entry.get("args")
    if not spelling.takes_arguments or arguments is None:
        return slot.command
    if not isinstance(arguments, list) or not all(isinstance(word, str) for word in arguments):
        raise LostError("its `args` is not a list of strings")
    return shlex.join([slot.command, *arguments])


def _command(line: str, source: HookSpelling, target: HookSpelling, crossing: Crossing) -> str:
    variables = {secret.span: crossing.variable_for(secret, line) for secret in crossing.secrets_in(line)}
    for at, variable in reversed(variables.items()):
        line = splice(line, [with_expansion(line, at, f'"${{{variable}}}"')])
    if unset := re.findall(rf"\$\{{?({source.own_variables})\b", line):
        crossing.note(f"its command uses {listed(unset)}, which {crossing.target.title} does not set")
    project = crossing.item.project
    if source.root_is_git_top_level and project:
        return line  # it names the repository's folder, as any shell can, and not this project's
    tail = "/" + shlex.quote(project.rstrip("/")) if target.root_is_git_top_level and project else ""
    edits = [
        _root_edit(line, Span(*root.span()), tail, crossing)
        for root in re.finditer(source.root_pattern, line)
    ]
    if crossing.source.root_in_hooks == _HERE:
        edits += _anchored_scripts(line, crossing.target.root_in_hooks + tail, crossing.item)
    return splice(line, sorted(edits))


def _root_edit(line: str, at: Span, tail: str, crossing: Crossing) -> Edit:
    root = crossing.target.root_in_hooks
    if root != _HERE:
        return with_expansion(line, at, root, tail)
    to_the_root = rf'\bcd\s+"?(?:{re.escape(at.of(line))}"?(?=[\s;&])|\Z)'
    if changes_folder(re.sub(to_the_root, "", line[: at.start])):
        raise LostError(f"it names the project's folder after a `cd`, which {crossing.target.title} cannot")
    return with_expansion(line, at, _HERE) if line.startswith('"', at.end) else (at, _HERE)


def _anchored_scripts(line: str, root: str, item: Item) -> list[Edit]:
    """A harness that runs hooks from the project's folder lets them name its files by relative paths."""
    words = (word for words in split_commands(line) for word in words)
    return [
        (word.span, f"{root}/{shlex.quote(path)}")
        for word in words
        if "/" in word.text
        and item.match.site.files.lists(item.project + (path := word.text.removeprefix("./")))
        and not changes_folder(line[: word.span.start])
    ]
