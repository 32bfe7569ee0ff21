"""Find the commands that run what they download."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from harness_lint.discovery.scripts import is_a_posix_script
from harness_lint.formats.commands import POSIX_SHELL, Command, shell_commands
from harness_lint.syntax.faults import MAX_SETTING
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Span
from harness_lint_rules.safety._hosts import NEARBY

_RUNS_ITS_INPUT = rf"(?:{POSIX_SHELL}(?: -[abd-rt-z]+)*(?: -s.*| -)?|(?:python3?|node|ruby|perl)(?: -)?|iex)"

_DOWNLOADERS = ("curl", "wget", "iwr", "irm", "Invoke-WebRequest", "Invoke-RestMethod")
_DOWNLOAD = rf"(?:{'|'.join(_DOWNLOADERS)}) (?!.*(?:https?://{NEARBY}|\blocalhost\b)).*"
_SUBSTITUTED = rf"(?:eval )?(?:\$\(|`){_DOWNLOAD}"
_LONGEST_PIPELINE = 5
_LINE_FOR_A_SHELL = regex(
    r"""(?m)^(?![ \t]*(?:#|//)).{0,200}?\b(?:system|exec\w*|run|call|check_\w+|[Pp]open)\(\s*f?"""
    r"""(?P<quote>["'`])(?P<line>.{0,1000}?)(?<!\\)(?P=quote)"""
)


def running_a_download(commands: Iterable[Command]) -> Iterator[Command]:
    """Yield the download in `curl ... | sh`, `bash <(curl ...)` or `eval "$(curl ...)"`."""
    run = [each for each in commands if each.from_the_program and not each.is_a_pattern]
    for index, command in enumerate(run):
        if not may_download(line := _line_of(command)):
            continue
        rest = takewhile(lambda each: each.after in ("|", "|&"), run[index + 1 : index + _LONGEST_PIPELINE])
        # The flags are those of `sudo`.
        is_piped = any(re.fullmatch(rf"(?:-\w+ )*{_RUNS_ITS_INPUT}", _line_of(each)) for each in rest)
        is_sourced = command.after == "<(" and re.fullmatch(f"{POSIX_SHELL}|source", _line_of(run[index - 1]))
        if re.fullmatch(_DOWNLOAD if is_piped or is_sourced else _SUBSTITUTED, line):
            yield command


def downloads_in_line(line: str) -> list[Command]:
    is_worth_parsing = len(line) <= MAX_SETTING and may_download(line)
    return list(running_a_download(shell_commands((), line, is_hook=True))) if is_worth_parsing else []


def downloads_in_script(script: Source) -> Iterator[Span]:
    """In another language than the shell's, only a line that is plainly passed to a shell counts."""
    if script.is_binary or not may_download(script.text):
        return
    if is_a_posix_script(script) or script.path.endswith(".ps1"):
        yield from (each.at for each in downloads_in_line(script.text))
    else:
        lines = _LINE_FOR_A_SHELL.finditer(script.text)
        yield from (Span(*found.span("line")) for found in lines if downloads_in_line(found["line"]))


def may_download(text: str) -> bool:
    return any(name in text for name in _DOWNLOADERS)


def _line_of(command: Command) -> str:
    program, *rest = command.from_the_program
    name = program.text if program.text.startswith(("$(", "`")) else posixpath.basename(program.text)
    return " ".join([name, *(word.text for word in rest)])
