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
# The splitter keeps no pipes, but a shell with no script has nothing else to run.
_ONE_AFTER_THE_OTHER = rf"{_DOWNLOAD}\n{_RUNS_ITS_INPUT}|(?:{POSIX_SHELL}|source)\n{_DOWNLOAD}"
_SUBSTITUTED = rf"(?:eval )?(?:\$\(|`){_DOWNLOAD}"


def running_a_download(commands: Iterable[Command]) -> set[KeyPath]:
    """The keys of each line such as `curl ... | sh`, `bash <(curl ...)` or `eval "$(curl ...)"`."""
    lines = [
        _line_of(command) for command in commands if command.from_the_program and not command.is_a_pattern
    ]
    if not any(name in line for _, line in lines for name in _DOWNLOADERS):
        return set()
    pairs = ((keys, f"{one}\n{other}") for (keys, one), (more, other) in pairwise(lines) if keys == more)
    piped = {keys for keys, pair in pairs if re.fullmatch(_ONE_AFTER_THE_OTHER, pair)}
    return piped | {keys for keys, line in lines if re.fullmatch(_SUBSTITUTED, line)}


def _line_of(command: Command) -> tuple[KeyPath, str]:
    program, *rest = command.from_the_program
    name = program.text if program.text.startswith(("$(", "`")) else posixpath.basename(program.text)
    return program.keys, " ".join([name, *(word.text for word in rest)])
