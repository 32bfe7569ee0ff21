"""Keep users' text as text on a terminal."""

import re

# Control characters, line separators, direction overrides, and what is left of bytes that were not UTF-8.
_ACTIVE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\t", "    "))
