"""Find the commands that run what they download."""

import posixpath
import re
from collections.abc import Iterable
from itertools import pairwise

from harness_lint.formats.commands import POSIX_SHELL, Command
from harness_lint.syntax.values import KeyPath
from harness_lint_rules.safety._hosts import NEARBY

_DOWNLOADERS = ("curl", "wget", "iwr", "irm", "Invoke-WebRequest", "Invoke-RestMethod")
_DOWNLOAD = rf"(?:{'|'.join(_DOWNLOADERS)}) (?!.*(?:https?://{NEARBY}|\blocalhost\b)).*"
_RUNS_ITS_INPUT = rf"(?:{POSIX_SHELL}(?: -[abd-rt-z]+)*(?: -s.*| -)?|(?:python3?|node|ruby|perl)(?: -)?|iex)"
_PIPED = rf"{_DOWNLOAD}\n\|&? {_RUNS_ITS_INPUT}|(?:{POSIX_SHELL}|source)\n<\( {_DOWNLOAD}"

_SUBSTITUTED = rf"(?:eval )?(?:\$\(|`){_DOWNLOAD}"


def running_a_download(commands: Iterable[Command]) -> set[KeyPath]:
    """Return the keys of each line such as `curl ... | sh`, `bash <(curl ...)` or `eval "$(curl ...)"`."""
    lines = [
        (*_line_of(each), each.after) for each in commands if each.from_the_program and not each.is_a_pattern
    ]
    if not any(name in line for _, line, _ in lines for name in _DOWNLOADERS):
        return set()
    piped = {
        keys
        for (keys, first, _), (next_keys, second, separator) in pairwise(lines)
        if keys == next_keys and re.fullmatch(_PIPED, f"{first}\n{separator} {second}")
    }
    return piped | {keys for keys, line, _ in lines if re.fullmatch(_SUBSTITUTED, line)}


def _line_of(command: Command) -> tuple[KeyPath, str]:
    program, *rest = command.from_the_program
    name = program.text if program.text.startswith(("$(", "`")) else posixpath.basename(program.text)
    return program.keys, " ".join([name, *(word.text for word in rest)])
