"""Quote a string for YAML that is otherwise assembled as text."""

import re

from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.regex import regex

_PLAIN = regex(r"[\w/](?:[\w./@+~-]|:(?! )| (?! ))*\w", re.ASCII)
# YAML 1.1 has more of these than 1.2, and both are still read.
_NO_STRING = regex(r"y|n|yes|no|on|off|true|false|null|\d[\d_.:e+-]*|0[xob][\da-f_]+", re.IGNORECASE)


def as_scalar(text: str) -> str:
    return text if _PLAIN.fullmatch(text) and not _NO_STRING.fullmatch(text) else canonical(text)
