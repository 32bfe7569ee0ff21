"""Keep endpoints, secrets, environment values and absolute paths out of manifests."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from harness_lint.secrets.detector import find_secrets
from harness_lint.secrets.names import credential_kind
from harness_lint.secrets.secret import Secret
from harness_lint.secrets.suspects import WORDS_THAT_TELL, find_possible_secrets, label_of
from harness_lint.syntax.regex import regex
from harness_lint.syntax.shell import all_words
from harness_lint.syntax.text import splice
from harness_lint.syntax.values import Table, Value

REDACTED = "[redacted]"

_ROOT = r"(?:[/~]|[A-Za-z]:[\\/]|\\\\)"
_ABSOLUTE = regex(_ROOT)
_LOCATION = regex(
    rf"://|(?:\A|\A-\w|[\s=:,;'\"`(\[<>|&@]|:-){_ROOT}"
    r"|(?:localhost|\.[a-z]{2,20}|\.\d{1,3}):\d{2,5}\b|(?<![\w.:@])\d{1,3}(?:\.\d{1,3}){3}\b|\w@[\w.-]{1,200}:"
)
_VALUE_INSIDE = regex(
    r"(?:\A|[\s;&|('\"])-{0,2}[A-Za-z_][\w.-]{0,80}="  # --x=y, -x=y or NAME=value
    r"|\b(?i:bearer)\s"
)
_BEFORE_A_VALUE = regex(r"(?i:bearer)|-H|--(?:header|user|host|hostname|url|endpoint)")
_LOGIN = regex(r"[\w.@-]+:.+")
_STRUCTURAL_KEYS = frozenset({"type", "matcher"})


class RedactedCommand(NamedTuple):
    text: str
    shortened_program: bool
    redacted_words: list[int]
    """The positions of the redacted words, counted from 0."""


@lru_cache(maxsize=256)  # export redacts each value again, to see what an edit has changed
def redact_secrets(text: str, label: str = "") -> str:
    """Replace whatever a report would mask. `label` is the key or the flag that comes before the text."""
    return _redacted(text, find_possible_secrets(text, label))


def redact_found(text: str) -> str:
    """Replace only what is a finding. This is for file names and whole files, which must stay usable."""
    return _redacted(text, find_secrets(text))


def _redacted(text: str, secrets: Sequence[Secret]) -> str:
    return splice(text, [(secret.span, REDACTED) for secret in secrets]) if secrets else text


@lru_cache(maxsize=4096)  # the same few keys come up in every file, on import and again on export
def redact_name(name: str) -> str:
    """Redact a key or a name. Some are paths or URLs, such as the keys of Codex's `projects`."""
    return REDACTED if _LOCATION.search(name) else redact_secrets(name)


def public_keys(keys: Iterable[str]) -> dict[str, str]:
    """Return the name that a manifest gives each key. Keys that are equal once redacted get a number."""
    names: dict[str, str] = {}
    for key in keys:
        name = redact_name(key)
        names[f"{name} {len(names)}" if name in names else name] = key
    return names


def shape_of(value: Value) -> Table:
    """Return the table's keys, including nested ones, without any value."""
    if not isinstance(value, dict):
        return {}
    return {name: shape_of(value[key]) for name, key in public_keys(value).items()}


def fill_shape(shape: Table, source: Value) -> Value:
    """Return a table with the shape's keys in the shape's order, and the source's values."""
    if not isinstance(source, dict):
        return source
    keys = public_keys(source)
    return {
        keys[name]: fill_shape(inner, source[keys[name]]) for name, inner in shape.items() if name in keys
    }


def redact_arguments(arguments: list[Value]) -> list[str]:
    words = [argument if isinstance(argument, str) else REDACTED for argument in arguments]
    return [
        REDACTED if is_private(word, words[max(index - WORDS_THAT_TELL, 0) : index]) else word
        for index, word in enumerate(words)
    ]


def redact_program(program: str) -> str:
    """Redact a program that is run without a shell. People often put a whole command line there anyway."""
    if " " in program and not re.fullmatch(r"(?:[\w:.~()\\/]|(?<=\w) (?=[A-Z(])){1,4096}", program):
        return redact_command(program).text
    return _program_name(program)


def redact_command(line: str) -> RedactedCommand:
    """Redact the private words of a shell line, and keep the rest as it is written."""
    edits = []
    shortened_program = False
    redacted_words = []
    position = 0
    for words, program, *_ in all_words(line):
        for index, word in enumerate(words):
            before = [each.text for each in words[max(index - WORDS_THAT_TELL, 0) : index]]
            name = _program_name(word.text) if word is program else REDACTED
            if name != REDACTED:
                if name != word.text:
                    shortened_program = True
                    edits.append((word.span, name))
            elif word is program or is_private(word.text, before):
                redacted_words.append(position)
                edits.append((word.span, REDACTED))
            position += 1
    return RedactedCommand(redact_secrets(splice(line, edits)), shortened_program, redacted_words)


def redact_free_value(value: Value, label: str) -> Value:
    """Redact only the secrets in a frontmatter value that maps to no manifest field."""
    if isinstance(value, dict):
        return {name: redact_free_value(value[key], key) for name, key in public_keys(value).items()}
    if isinstance(value, list):
        labels = [item if isinstance(item, str) and item.startswith("--") else label for item in value]
        return list(map(redact_free_value, value, [label, *labels]))
    return redact_secrets(value, label) if isinstance(value, str) else value


def redact_config_value(value: Value, key: str = "") -> Value:
    """Redact hooks or MCP servers in frontmatter as strictly as in a config file."""
    if isinstance(value, dict):
        keys = public_keys(value).items()
        # Under `env` or `headers` a key called `command` or `type` is a variable like any other.
        is_opaque = key.lower().endswith(("env", "headers"))
        return {n: redact_config_value(value[k], "env" if is_opaque else k) for n, k in keys if k != "cwd"}
    if isinstance(value, list):
        return redact_arguments(value) if key == "args" else [redact_config_value(v, key) for v in value]
    if isinstance(value, str) and key == "command":
        return redact_command(value).text
    return redact_name(value) if isinstance(value, str) and key in _STRUCTURAL_KEYS else REDACTED


def _program_name(program: str) -> str:
    name = re.split(r"[\\/]", program)[-1] if _ABSOLUTE.match(program) else program
    return REDACTED if is_private(name) else name


def is_private(word: str, before: Sequence[str] = ()) -> bool:
    """Whether an argument is redacted, given those before it."""
    previous = before[-1] if before else ""
    if _announces_a_value(previous) or _LOCATION.search(word) or _VALUE_INSIDE.search(word):
        return True
    if previous == "-u" and _LOGIN.fullmatch(word):
        return True
    # A word may itself be a command line (`sh -c '...'`) or a header (`X-Api-Key: ...`).
    *pieces, _ = word.split() or [""]
    names_a_value = any(_announces_a_value(p) or (p.endswith(":") and credential_kind(p)) for p in pieces)
    return names_a_value or word.startswith("\\") or bool(find_possible_secrets(word, label_of(word, before)))


def _announces_a_value(word: str) -> bool:
    is_credential_flag = word.startswith("-") and "=" not in word and credential_kind(word)
    return bool(is_credential_flag or _BEFORE_A_VALUE.fullmatch(word))
