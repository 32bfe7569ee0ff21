"""Regular expressions that cost nothing until they are used."""

import re
from typing import cast


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)
        return value


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`, but compile on first use.

    Call the result's methods, since the functions of `re` do not accept it.
    """
    return cast(re.Pattern[str], _Deferred(pattern, flags))
